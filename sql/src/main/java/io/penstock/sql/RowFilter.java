package io.penstock.sql;

/** Picks encoded rows of a table. One thread uses an instance. */
public interface RowFilter {
  boolean test(byte[] row, int offset, int length);
}
