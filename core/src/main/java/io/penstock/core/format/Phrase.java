package io.penstock.core.format;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.type.DataType;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a type's FORMAT phrase, before it is read as a number or date picture. */
record Phrase(DataType type) {
  static final int MAX_CHARACTERS = 255;

  // S(n) is a fraction of a second, not a run of S.
  private static final Pattern REPEAT = Pattern.compile("([^S()])\\((\\d{1,6}|I|F)\\)");

  String text() {
    return ValueFormat.phrase(type);
  }

  /** Returns the phrase in upper case, with every {@code c(n)} written out. */
  String expanded() {
    Matcher repeat = REPEAT.matcher(text().strip().toUpperCase(Locale.ROOT));
    StringBuilder expanded = new StringBuilder();
    while (expanded.length() <= MAX_CHARACTERS && repeat.find()) {
      repeat.appendReplacement(expanded, "");
      expanded.append(repeat.group(1).repeat(count(repeat.group(2))));
    }
    if (repeat.appendTail(expanded).length() > MAX_CHARACTERS) {
      throw invalid("it is wider than " + MAX_CHARACTERS + " characters");
    }
    return expanded.toString();
  }

  PenstockException invalid(String reason) {
    return new PenstockException(
        ErrorCode.INVALID_FORMAT,
        "Invalid FORMAT " + Excerpt.of(text()) + " for " + type.sql() + ": " + reason + ".");
  }

  private int count(String count) {
    if (Character.isDigit(count.charAt(0))) {
      return Integer.parseInt(count);
    }
    if (!type.kind().isNumeric()) {
      throw invalid("(" + count + ") counts the digits of a number");
    }
    return count.equals("I") ? Digits.whole(type) : type.scale();
  }
}
