package io.penstock.core.load;

import io.penstock.core.record.RecordFields;
import io.penstock.core.row.ByteWriter;
import io.penstock.core.row.ColumnCodec;
import io.penstock.core.row.RowHash;
import io.penstock.core.value.TextParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

  private record Parsed(int column, int field, TextParser parser) {}

  /** The long form of a column that has none in this record. The hash then reads the row. */
  private static final long NONE = RowHash.UNKNOWN;

  private final RecordFields fields;
  private final @Nullable Shortcut[] shortcuts;
  private final Parsed[] numbers;
  private final Parsed[] dateTimes;
  private final long[] scalars;

  /** Enough for all the columns, so that no single one need ask. */
  private final int roomBytes;

  PlainColumns(@Nullable ColumnLoader[] loaders, RecordFields fields) {
    this.fields = fields;
    shortcuts = new Shortcut[loaders.length];
    List<Parsed> withParser = new ArrayList<>();
    int room = 0;
    for (int i = 0; i < loaders.length; i++) {
      ColumnLoader loader = loaders[i];
      Shortcut shortcut = loader == null ? null : loader.shortcut();
      if (shortcut != null) {
        shortcuts[i] = shortcut;
        room += ColumnCodec.PUT_ROOM_BYTES + shortcut.maxTextBytes;
        if (shortcut.parser != null) {
          withParser.add(new Parsed(i, shortcut.field, shortcut.parser));
        }
      }
    }
    roomBytes = room;
    numbers = withParser.stream().filter(p -> p.parser.readsNumbers()).toArray(Parsed[]::new);
    dateTimes = withParser.stream().filter(p -> !p.parser.readsNumbers()).toArray(Parsed[]::new);
    scalars = new long[loaders.length];
    Arrays.fill(scalars, NONE);
  }

  /**
   * Reads the current record's numbers, dates and times, and returns them by column. Reading them
   * all before any is written lets the processor work on several at once.
   */
  long[] parse() {
    parseNumbers();
    parseDateTimes();
    return scalars;
  }

  // One loop for both kinds compiles to code that takes half as long again.
  private void parseNumbers() {
    byte[] data = fields.bytes();
    for (Parsed next : numbers) {
      int field = next.field;
      keep(
          next,
          isAsciiText(field)
              ? next.parser.parseBareNumber(data, fields.start(field), fields.end(field))
              : TextParser.UNUSUAL);
    }
  }

  private void parseDateTimes() {
    byte[] data = fields.bytes();
    for (Parsed next : dateTimes) {
      int field = next.field;
      keep(
          next,
          isAsciiText(field)
              ? next.parser.parseBareDateTime(data, fields.start(field), fields.end(field))
              : TextParser.UNUSUAL);
    }
  }

  private void keep(Parsed parsed, long scalar) {
    scalars[parsed.column] = scalar == TextParser.UNUSUAL ? NONE : scalar;
  }

  private boolean isAsciiText(int field) {
    return !fields.isNull(field) && fields.isAscii(field);
  }

  /**
   * Appends the parsed record's columns from {@code first} on. Returns the first column that is not
   * plain, or the number of columns.
   */
  int load(int first, ByteWriter row) {
    row.reserve(roomBytes);
    byte[] out = row.array();
    int at = row.size();
    int column = first;
    for (; column < shortcuts.length; column++) {
      Shortcut shortcut = shortcuts[column];
      if (shortcut == null) {
        break;
      }
      int field = shortcut.field;
      long scalar = scalars[column];
      if (scalar != NONE) {
        at = shortcut.codec.putScalar(scalar, out, at);
      } else if (isPlainText(shortcut)) {
        at =
            shortcut.codec.putText(fields.bytes(), fields.start(field), fields.end(field), out, at);
      } else if (fields.isNull(field) && shortcut.codec.nullable()) {
        at = ColumnCodec.putNull(out, at);
      } else {
        break;
      }
    }
    row.advanceTo(at);
    return column;
  }

  private boolean isPlainText(Shortcut shortcut) {
    int field = shortcut.field;
    return shortcut.parser == null
        && isAsciiText(field)
        && fields.end(field) - fields.start(field) <= shortcut.maxTextBytes;
  }
}
