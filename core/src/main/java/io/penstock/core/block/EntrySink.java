package io.penstock.core.block;

/** Takes entries. It copies what it keeps. */
public interface EntrySink {
  void add(long key, long id, byte[] row, int offset, int length);

  /** Takes the entry that the cursor is on. */
  default void add(EntryCursor entry) {
    add(entry.key(), entry.id(), entry.bytes(), entry.offset(), entry.length());
  }

  default void addAll(EntryCursor entries) {
    while (entries.next()) {
      add(entries);
    }
  }
}
