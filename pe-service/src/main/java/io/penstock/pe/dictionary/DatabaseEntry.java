package io.penstock.pe.dictionary;

import io.penstock.core.catalog.TableName;

/** A database. */
public record DatabaseEntry(String name, String owner) implements Entry {
  static final String PREFIX = "database/";

  static String keyOf(String name) {
    return PREFIX + TableName.fold(name);
  }

  @Override
  public String key() {
    return keyOf(name);
  }
}
