package io.penstock.sql.parse;

import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.sql.syntax.Expression.Literal;
import io.penstock.sql.syntax.Limits;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.antlr.v4.runtime.Token;

/** Gives literals the types that Teradata does. */
final class Literals {
  private static final int MOST_DIGITS = 38;
  private static final int MOST_CHARACTERS = 200;

  private Literals() {}

  static Literal number(String sign, Token token) {
    String text = sign + token.getText();
    Limits.check(text.length(), MOST_CHARACTERS, "characters in a number");
    if (text.indexOf('e') >= 0 || text.indexOf('E') >= 0) {
      double value = Double.parseDouble(text);
      if (Double.isInfinite(value)) {
        throw Tokens.syntaxError(token, text + " is too large for FLOAT");
      }
      return new Literal(DataType.of(Kind.FLOAT), value, text);
    }
    var value = new BigDecimal(text);
    int bits = value.unscaledValue().bitLength();
    if (text.indexOf('.') < 0 && bits < Long.SIZE) {
      return new Literal(DataType.of(smallestKind(bits)), value.longValue(), text);
    }
    int digits = Math.max(value.precision(), value.scale());
    if (digits > MOST_DIGITS) {
      throw Tokens.syntaxError(token, text + " has more than " + MOST_DIGITS + " digits");
    }
    return new Literal(DataType.of(Kind.DECIMAL, digits, value.scale()), value, text);
  }

  private static Kind smallestKind(int bits) {
    if (bits < Short.SIZE) {
      return bits < Byte.SIZE ? Kind.BYTEINT : Kind.SMALLINT;
    }
    return bits < Integer.SIZE ? Kind.INTEGER : Kind.BIGINT;
  }

  static Literal string(String value) {
    int length = value.codePointCount(0, value.length());
    Limits.check(length, Limits.VALUE_LENGTH, "characters in a string");
    return new Literal(
        DataType.of(Kind.VARCHAR, length).inUnicode(), value, "'" + value.replace("'", "''") + "'");
  }

  static Literal hex(Token token) {
    String text = Tokens.keyword(token);
    int quote = text.lastIndexOf('\'');
    String digits = text.substring(1, quote);
    String suffix = text.substring(quote + 1);
    if (!suffix.startsWith("XB") && !suffix.startsWith("XC")) {
      throw Tokens.notSupported(token, "A hexadecimal integer literal");
    }
    byte[] bytes = HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : digits + "0");
    if (suffix.startsWith("XC")) {
      return string(new String(bytes, StandardCharsets.ISO_8859_1));
    }
    Limits.check(bytes.length, Limits.VALUE_LENGTH, "bytes in a literal");
    Kind kind = suffix.equals("XBV") || bytes.length == 0 ? Kind.VARBYTE : Kind.BYTE;
    return new Literal(DataType.of(kind, bytes.length), bytes, text);
  }
}
