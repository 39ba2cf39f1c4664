package io.penstock.core.format;

import java.util.HexFormat;

/** Quotes a user's value in a message, which must stay short and on one line. */
public final class Excerpt {
  private static final int MAX_CHARACTERS = 60;

  private Excerpt() {}

  public static String of(String text) {
    StringBuilder quoted = new StringBuilder("'");
    int at = 0;
    for (int count = 0; count < MAX_CHARACTERS && at < text.length(); count++) {
      int character = text.codePointAt(at);
      at += Character.charCount(character);
      if (Character.isISOControl(character)) {
        quoted.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits((byte) character));
      } else {
        quoted.appendCodePoint(character);
      }
    }
    return quoted.append(at < text.length() ? "...'" : "'").toString();
  }
}
