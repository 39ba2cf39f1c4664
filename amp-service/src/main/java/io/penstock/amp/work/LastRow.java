package io.penstock.amp.work;

import io.penstock.core.block.EntryCursor;
import io.penstock.core.row.RowComparator;

/** A copy of a row that a cursor has moved on from. */
final class LastRow {
  private byte[] bytes = new byte[256];
  private long key;
  private boolean present;

  void set(EntryCursor entry) {
    if (entry.length() > bytes.length) {
      bytes = new byte[2 * entry.length()];
    }
    System.arraycopy(entry.bytes(), entry.offset(), bytes, 0, entry.length());
    key = entry.key();
    present = true;
  }

  boolean matches(EntryCursor entry, RowComparator comparator) {
    return present
        && key == entry.key()
        && comparator.compare(bytes, 0, entry.bytes(), entry.offset()) == 0;
  }
}
