package io.penstock.core.record;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fields that follow each other with nothing between them, after any indicator bytes. */
final class PackedFields extends RecordFields {
  private static final int LENGTH_BYTES = 2;

  private final int[] widths;
  private final int indicatorBytes;
  private final int leastLength;

  PackedFields(Layout layout) {
    super(layout, layout.fields().size());
    widths =
        layout.fields().stream()
            .mapToInt(field -> Layouts.width(field.type(), layout.charset(), layout.ansiDates()))
            .toArray();
    indicatorBytes = layout.indicators() ? (widths.length + Byte.SIZE - 1) / Byte.SIZE : 0;
    leastLength =
        indicatorBytes
            + Arrays.stream(widths).map(w -> w == Layouts.VARYING ? LENGTH_BYTES : w).sum();
  }

  /** Returns the length of a record whose varying fields are all empty. */
  int leastLength() {
    return leastLength;
  }

  /**
   * Finds the fields of the record that starts at {@code from}, and returns its length. If that
   * reaches past {@code to}, it is only the least that the record can take.
   */
  int measure(byte[] data, int from, int to) {
    int length = leastLength;
    int at = from + indicatorBytes;
    for (int i = 0; i < widths.length; i++) {
      int width = widths[i];
      if (width == Layouts.VARYING) {
        if (at > to - LENGTH_BYTES) {
          break;
        }
        width = (int) Words.unsigned(data, at, LENGTH_BYTES);
        length += width;
        at += LENGTH_BYTES;
      }
      starts[i] = at;
      at += width;
      ends[i] = at;
    }
    return length;
  }

  @Override
  @Nullable Misfit read(byte[] data, int from, int to) {
    bytes = data;
    int length = measure(data, from, to);
    if (length != to - from) {
      return new Misfit(
          "",
          "The record has %d bytes, but its fields take %s%d. Check the lengths in DEFINE, which count bytes, and whether the file has INDICATORS."
              .formatted(to - from, length > to - from && hasVarying() ? "at least " : "", length));
    }
    for (int i = 0; i < widths.length; i++) {
      if (indicatorBytes > 0 && (data[from + i / Byte.SIZE] & (0x80 >> (i % Byte.SIZE))) != 0) {
        starts[i] = NULL;
      } else if (widths[i] == Layouts.VARYING) {
        Layout.Field field = layout.fields().get(i);
        if (ends[i] - starts[i] > field.type().length()) {
          return overlong(i, ends[i] - starts[i], "bytes");
        }
      }
    }
    return null;
  }

  private boolean hasVarying() {
    return Arrays.stream(widths).anyMatch(width -> width == Layouts.VARYING);
  }

  @Override
  public int count() {
    return widths.length;
  }

  @Override
  public void allow(int count) {
    // Only a delimiter can start a field that the layout does not have.
  }
}
