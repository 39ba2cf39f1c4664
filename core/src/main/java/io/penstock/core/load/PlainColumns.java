package io.penstock.core.load;

import io.penstock.core.record.RecordFields;
import io.penstock.core.row.ByteWriter;
import io.penstock.core.row.ColumnCodec;
import io.penstock.core.row.RowHash;
import io.penstock.core.value.TextParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes the columns whose fields are plain: ASCII text that fits, or a bare number, date or time.
 * It only ever accepts, and leaves every other value to its {@link ColumnLoader}. One thread uses
 * an instance.
 */
final class PlainColumns {
  /**
   * How one column takes a plain field.
   *
   * @param parser null if the text is copied
   * @param maxTextBytes the most that is copied
   */
  record Shortcut(int field, ColumnCodec codec, @Nullable TextParser parser, int maxTextBytes) {}

  private final RecordFields fields;
  private final @Nullable Shortcut[] shortcuts;
  private final long[] scalars;

  /** Enough for all the columns, so that no single one need ask. */
  private final int roomBytes;

  PlainColumns(@Nullable ColumnLoader[] loaders, RecordFields fields) {
    this.fields = fields;
    shortcuts = new Shortcut[loaders.length];
    int room = 0;
    for (int i = 0; i < loaders.length; i++) {
      ColumnLoader loader = loaders[i];
      Shortcut shortcut = loader == null ? null : loader.shortcut();
      shortcuts[i] = shortcut;
      room += shortcut == null ? 0 : ColumnCodec.PUT_ROOM_BYTES + shortcut.maxTextBytes();
    }
    roomBytes = room;
    scalars = new long[loaders.length];
    Arrays.fill(scalars, RowHash.UNKNOWN);
  }

  /** Returns each column's long form in the current row, or else {@link RowHash#UNKNOWN}. */
  long[] scalars() {
    return scalars;
  }

  /**
   * Appends columns from {@code first} on, and returns the first that is not plain, or the count.
   */
  int load(int first, ByteWriter row) {
    row.reserve(roomBytes);
    byte[] out = row.array();
    int at = row.size();
    byte[] data = fields.bytes();
    int column = first;
    for (; column < shortcuts.length; column++) {
      Shortcut shortcut = shortcuts[column];
      if (shortcut == null) {
        break;
      }
      if (fields.isNull(shortcut.field)) {
        if (!shortcut.codec.nullable()) {
          break;
        }
        scalars[column] = RowHash.UNKNOWN;
        at = ColumnCodec.putNull(out, at);
        continue;
      }
      if (!fields.isAscii(shortcut.field)) {
        break;
      }
      int from = fields.start(shortcut.field);
      int to = fields.end(shortcut.field);
      if (shortcut.parser != null) {
        long scalar = shortcut.parser.parseBare(data, from, to);
        if (scalar == TextParser.UNUSUAL) {
          break;
        }
        scalars[column] = scalar;
        at = shortcut.codec.putScalar(scalar, out, at);
      } else if (to - from <= shortcut.maxTextBytes) {
        at = shortcut.codec.putText(data, from, to, out, at);
      } else {
        break;
      }
    }
    if (column < scalars.length) {
      scalars[column] = RowHash.UNKNOWN;
    }
    row.advanceTo(at);
    return column;
  }
}
