package io.penstock.platform.load;

/** A record's place in its job, as one number: its input above its record number. */
public final class Ordinal {
  private static final int RECORD_BITS = 40;

  private Ordinal() {}

  public static long of(int input, long recordNumber) {
    return (long) input << RECORD_BITS | recordNumber;
  }

  public static int input(long ordinal) {
    return (int) (ordinal >>> RECORD_BITS);
  }

  public static long recordNumber(long ordinal) {
    return ordinal & ((1L << RECORD_BITS) - 1);
  }
}
