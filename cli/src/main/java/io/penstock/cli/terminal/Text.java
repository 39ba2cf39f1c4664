package io.penstock.cli.terminal;

import java.util.HexFormat;

/** Pads text, and makes users' text safe to show. Widths count code points. */
public final class Text {
  private Text() {}

  /** Spells out control characters, so that data cannot drive a terminal or forge a line. */
  public static String printable(String text) {
    return escape(text, "");
  }

  /** Like {@link #printable}, but keeps line breaks and tabs. */
  public static String printableLines(String text) {
    return escape(text, "\n\t");
  }

  /** Returns the text with a blank for each control character, so that it keeps its width. */
  public static String withControlsBlanked(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = Character.isISOControl(characters[i]) ? ' ' : characters[i];
    }
    return new String(characters);
  }

  public static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  public static String alignLeft(String text, int width) {
    return text + " ".repeat(Math.max(0, width - width(text)));
  }

  public static String alignRight(String text, int width) {
    return " ".repeat(Math.max(0, width - width(text))) + text;
  }

  public static String zeroPadded(long number, int digits) {
    return alignRight(Long.toString(number), digits).replace(' ', '0');
  }

  /** Returns at most the first {@code width} characters. */
  public static String cut(String text, int width) {
    return width(text) <= width ? text : text.substring(0, text.offsetByCodePoints(0, width));
  }

  private static String escape(String text, String kept) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Character.isISOControl(c) || kept.indexOf(c) >= 0) {
        escaped.append(c);
      } else {
        escaped.append(
            switch (c) {
              case '\t' -> "\\t";
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              default -> "\\x" + HexFormat.of().toHexDigits((byte) c);
            });
      }
    }
    return escaped.toString();
  }
}
