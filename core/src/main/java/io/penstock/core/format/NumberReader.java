package io.penstock.core.format;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads one text as a number: symbols, digits, an exponent, then symbols again. */
final class NumberReader {
  /** Far beyond any type, yet small enough that arithmetic on a hostile value stays quick. */
  private static final int MAX_DIGITS = 1000;

  private static final int MAX_EXPONENT = 2 * MAX_DIGITS;
  private static final char END = '\uffff';

  private final DataType type;
  private final NumberLayout layout;
  private final String text;
  private final StringBuilder digits = new StringBuilder();
  private int at;
  private int pointAt = -1;
  private boolean signed;
  private boolean negative;
  private boolean currency;

  NumberReader(DataType type, NumberLayout layout, String text) {
    this.type = type;
    this.layout = layout;
    this.text = text;
  }

  BigDecimal read() {
    if (text.isBlank()) {
      return BigDecimal.ZERO;
    }
    readSymbols();
    readDigits();
    int exponent = readOverpunch() ? 0 : readExponent();
    readSymbols();
    if (at < text.length() || digits.isEmpty()) {
      throw notANumber();
    }
    if (digits.length() > MAX_DIGITS) {
      throw new PenstockException(
          ErrorCode.NUMERIC_OVERFLOW,
          "Numeric overflow: " + Excerpt.of(text) + " has more than " + MAX_DIGITS + " digits.");
    }
    int implied = layout.impliedPoint() ? layout.fractionDigits() : 0;
    int scale = pointAt < 0 ? implied : digits.length() - pointAt;
    BigDecimal number = new BigDecimal(new BigInteger(digits.toString()), scale - exponent);
    return negative ? number.negate() : number;
  }

  private void readSymbols() {
    for (; ; at++) {
      char symbol = peek(0);
      if ((symbol == '+' || symbol == '-') && !signed) {
        signed = true;
        negative = symbol == '-';
      } else if (NumberLayout.CURRENCIES.indexOf(symbol) >= 0 && !currency) {
        currency = true;
      } else if (!Character.isWhitespace(symbol) && !isCopied(symbol)) {
        return;
      }
    }
  }

  private void readDigits() {
    for (; ; at++) {
      char symbol = peek(0);
      if (isDigit(symbol)) {
        digits.append(symbol);
      } else if (symbol == '.' && pointAt < 0) {
        pointAt = digits.length();
      } else if (!isFiller(symbol)) {
        return;
      }
    }
  }

  private boolean isFiller(char symbol) {
    return switch (symbol) {
      // After the point a comma most likely means that the two have swapped roles, as in 1.234,5.
      case ',' -> pointAt < 0 || layout.cells().lastIndexOf(',') > layout.cells().indexOf('.');
      case '-' -> !digits.isEmpty() && isDigit(peek(1));
      default -> isCopied(symbol);
    };
  }

  private boolean isCopied(char symbol) {
    return "/:% ".indexOf(symbol) >= 0 && layout.cells().indexOf(symbol) >= 0;
  }

  private boolean readOverpunch() {
    int index = NumberLayout.OVERPUNCHES.indexOf(peek(0));
    if (!layout.overpunched() || signed || index < 0) {
      return false;
    }
    at++;
    digits.append(index % 10);
    signed = true;
    negative = index >= 10;
    return true;
  }

  private int readExponent() {
    if (peek(0) != 'E' && peek(0) != 'e') {
      return 0;
    }
    at++;
    boolean below = peek(0) == '-';
    if (below || peek(0) == '+' || peek(0) == ' ') {
      at++;
    }
    if (!isDigit(peek(0))) {
      throw notANumber();
    }
    int exponent = 0;
    for (; isDigit(peek(0)); at++) {
      exponent = Math.min(MAX_EXPONENT, exponent * 10 + peek(0) - '0');
    }
    return below ? -exponent : exponent;
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : END;
  }

  private static boolean isDigit(char symbol) {
    return symbol >= '0' && symbol <= '9';
  }

  private PenstockException notANumber() {
    String format = type.format() == null ? "" : " FORMAT '" + type.format() + "'";
    return new PenstockException(
        ErrorCode.BAD_CHARACTER,
        "Bad character: "
            + Excerpt.of(text)
            + " is not a number, as "
            + type.sql()
            + format
            + " needs.");
  }
}
