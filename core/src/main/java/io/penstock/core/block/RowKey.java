package io.penstock.core.block;

/** Where a row sorts on its AMP: its partition above its row hash, compared without sign. */
public final class RowKey {
  private RowKey() {}

  public static long of(int partition, int rowHash) {
    return (long) partition << 32 | Integer.toUnsignedLong(rowHash);
  }

  public static int partition(long key) {
    return (int) (key >>> 32);
  }

  public static int rowHash(long key) {
    return (int) key;
  }
}
