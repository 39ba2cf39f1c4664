package io.penstock.core.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads up to eight decimal digits at once. In a word each byte holds one digit's value, and the
 * first digit is the least significant byte.
 */
public final class DigitWords {
  /** What a decimal point becomes in a word. */
  public static final byte POINT = '.' ^ '0';

  private static final long ZEROS = 0x3030_3030_3030_3030L;
  private static final VarHandle EIGHT =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle TWO =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  private DigitWords() {}

  /** Returns one to eight characters with zeros before them. Eight bytes must be there to read. */
  public static long at(byte[] text, int from, int length) {
    return ((long) EIGHT.get(text, from) ^ ZEROS) << (Long.SIZE - Byte.SIZE * length);
  }

  /** Returns two characters as the first two bytes of a word. */
  static long twoAt(byte[] text, int from) {
    return (char) TWO.get(text, from) ^ (char) ZEROS;
  }

  /**
   * Returns the high bit of each byte that is no digit, and maybe of one that follows non-ASCII.
   */
  public static long nonDigits(long word) {
    return ((word + 0x7676_7676_7676_7676L) | word) & 0x8080_8080_8080_8080L;
  }

  /** Removes the byte that starts at bit {@code shift}, and adds a leading zero. */
  public static long without(long word, int shift) {
    return (word & (-256L << shift)) | ((word & ~(-1L << shift)) << Byte.SIZE);
  }

  /** Returns the four numbers of two digits, in sixteen bits each. */
  static long pairs(long word) {
    return ((word * (10 << 8 | 1)) >>> 8) & 0x00FF_00FF_00FF_00FFL;
  }

  public static long value(long word) {
    long fours = ((pairs(word) * (100 << 16 | 1)) >>> 16) & 0x0000_FFFF_0000_FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }
}
