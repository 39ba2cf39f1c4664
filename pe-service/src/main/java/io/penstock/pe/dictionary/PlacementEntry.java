package io.penstock.pe.dictionary;

import io.penstock.core.block.BucketMap;

/** The system's hash map, fixed when the system is created. */
public record PlacementEntry(BucketMap buckets) implements Entry {
  static final String KEY = "placement/";

  @Override
  public String key() {
    return KEY;
  }
}
