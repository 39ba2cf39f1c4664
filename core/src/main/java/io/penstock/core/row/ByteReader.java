package io.penstock.core.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads what {@link ByteWriter} wrote. It has one owner, and can be pointed at other bytes. */
public final class ByteReader {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes;
  private int position;

  public ByteReader(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public void reset(byte[] newBytes, int newPosition) {
    bytes = newBytes;
    position = newPosition;
  }

  public int position() {
    return position;
  }

  public int readByte() {
    return bytes[position++];
  }

  /** Reads an Avro int or long. */
  public long readLong() {
    int at = position;
    byte next = bytes[at++];
    long bits = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = bytes[at++];
      bits |= (next & 0x7FL) << shift;
    }
    position = at;
    return (bits >>> 1) ^ -(bits & 1);
  }

  public double readDouble() {
    return Double.longBitsToDouble(readFixedLong());
  }

  public long readFixedLong() {
    return (long) WORD.get(bytes, skip(Long.BYTES));
  }

  /** Passes over Avro bytes or an Avro string, and returns where its content starts. */
  public int skipBytes() {
    return skip((int) readLong());
  }

  /** Passes over {@code count} bytes, and returns where they start. */
  public int skip(int count) {
    int start = position;
    position += count;
    return start;
  }
}
