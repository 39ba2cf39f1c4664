package io.penstock.core.sort;

import io.penstock.core.block.EntryCursor;

/** Orders rows whose keys are equal. */
public interface TieBreak {
  /** Leaves the order to the rows' ids. */
  TieBreak NONE = (a, aOffset, b, bOffset) -> 0;

  int compare(byte[] a, int aOffset, byte[] b, int bOffset);

  /** Orders two entries by key, then by this tie break, then by id. */
  default int compareEntries(EntryCursor a, EntryCursor b) {
    int order = Long.compareUnsigned(a.key(), b.key());
    if (order == 0) {
      order = compare(a.bytes(), a.offset(), b.bytes(), b.offset());
    }
    return order != 0 ? order : Long.compare(a.id(), b.id());
  }
}
