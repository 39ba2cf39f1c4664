package io.penstock.core.row;

/** A table's CHECK constraints and partitioning, compiled. One thread uses an instance. */
public interface RowRules {
  /**
   * Returns the encoded row's partition number, which is 0 in a table without partitioning.
   *
   * @throws io.penstock.core.error.PenstockException if a CHECK fails or no partition fits
   */
  int admit(byte[] row, int offset, int length);
}
