package io.penstock.core.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growable byte array that writes Avro's binary encodings. It has one owner. */
public final class ByteWriter {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_VARINT_BYTES = 10;
  private static final int SHORT_BYTES = 24;

  private byte[] bytes;
  private int size;

  public ByteWriter() {
    this(256);
  }

  public ByteWriter(int capacityBytes) {
    bytes = new byte[capacityBytes];
  }

  /** Returns the backing array, which is valid up to {@link #size} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Forgets what was written and keeps the memory. */
  public void reset() {
    size = 0;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  /** Writes an Avro int or long: zig-zag, then seven bits a byte. */
  public void writeLong(long value) {
    reserve(MAX_VARINT_BYTES);
    long bits = (value << 1) ^ (value >> 63);
    if (bits >>> 28 == 0) {
      // No loop, because the lengths of real values defeat branch prediction.
      int count = (70 - Long.numberOfLeadingZeros(bits | 1)) / 7;
      long pairs = (bits & 0x3FFF) | ((bits << 2) & 0x3FFF_0000);
      long spread = (pairs & 0x007F_007F) | ((pairs << 1) & 0x7F00_7F00);
      WORD.set(bytes, size, spread | (0x80_8080L >>> (32 - 8 * count)));
      size += count;
      return;
    }
    for (; bits >>> 7 != 0; bits >>>= 7) {
      bytes[size++] = (byte) (bits | 0x80);
    }
    bytes[size++] = (byte) bits;
  }

  public void writeDouble(double value) {
    writeFixedLong(Double.doubleToLongBits(value));
  }

  /** Writes eight bytes, the least significant first. */
  public void writeFixedLong(long value) {
    reserve(Long.BYTES);
    WORD.set(bytes, size, value);
    size += Long.BYTES;
  }

  /** Writes Avro bytes or an Avro string: the length, then the content. */
  public void writeBytes(byte[] source, int offset, int length) {
    if (length > SHORT_BYTES || offset > source.length - SHORT_BYTES) {
      writeLong(length);
      writeRaw(source, offset, length);
      return;
    }
    // Copying a fixed number of bytes is quicker than copying just the ones needed.
    reserve(1 + SHORT_BYTES);
    bytes[size] = (byte) (length << 1);
    for (int at = 0; at < SHORT_BYTES; at += Long.BYTES) {
      WORD.set(bytes, size + 1 + at, (long) WORD.get(source, offset + at));
    }
    size += 1 + length;
  }

  public void writeBytes(byte[] source) {
    writeBytes(source, 0, source.length);
  }

  /** Appends bytes as they are. */
  public void writeRaw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  public void writeRaw(byte[] source) {
    writeRaw(source, 0, source.length);
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
    }
  }
}
