package io.penstock.core.record;

import java.util.HexFormat;

/** Shows records to people. */
public final class RecordText {
  static final HexFormat HEX = HexFormat.of().withUpperCase();

  private RecordText() {}

  /**
   * Returns a record of text as that text, with {@code \xNN} for bytes that its character set does
   * not allow, and any other record as hex digits.
   */
  public static String of(Layout layout, byte[] record) {
    return Layouts.holdsOnlyText(layout)
        ? new SessionText(layout).show(record, 0, record.length)
        : HEX.formatHex(record);
  }
}
