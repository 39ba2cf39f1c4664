package io.penstock.core.row;

/** Takes encoded rows. It copies what it keeps. */
public interface RowSink {
  void accept(byte[] bytes, int offset, int length);
}
