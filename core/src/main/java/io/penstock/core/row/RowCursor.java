package io.penstock.core.row;

/** Encoded rows, one at a time. A row's bytes are valid until the next call of {@link #next}. */
public interface RowCursor {
  boolean next();

  byte[] bytes();

  int offset();

  int length();
}
