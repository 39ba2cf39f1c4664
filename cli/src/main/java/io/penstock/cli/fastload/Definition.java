package io.penstock.cli.fastload;

import io.penstock.cli.script.Tokens;
import io.penstock.cli.terminal.Failures;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.record.Layout;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one DEFINE says.
 *
 * @param file null if it names none
 */
record Definition(List<Layout.Field> fields, @Nullable String file) {
  private static final int MAX_FIELD_BYTES = 1 << 20;
  private static final int LONG_VARCHAR_BYTES = 64_000;
  private static final int MAX_DECIMAL_DIGITS = 38;
  private static final int MAX_FRACTION_DIGITS = 6;

  /** Parses what follows the word DEFINE. Commas between its parts are optional. */
  static Definition parse(Tokens tokens) {
    List<Layout.Field> fields = new ArrayList<>();
    while (!tokens.atEnd()) {
      if (tokens.accept(",")) {
        continue;
      }
      String name = tokens.name("a field name or FILE");
      if (tokens.accept("=")) {
        return new Definition(fields, source(name.toUpperCase(Locale.ROOT), tokens));
      }
      tokens.expect("(");
      DataType type = type(tokens);
      tokens.accept(",");
      String nullIf = tokens.accept("NULLIF") ? nullIf(tokens) : null;
      tokens.expect(")");
      fields.add(new Layout.Field(name, type, nullIf));
    }
    return new Definition(fields, null);
  }

  private static String source(String keyword, Tokens tokens) {
    return switch (keyword) {
      case "FILE" -> {
        String file = tokens.raw("a file name", "\n");
        tokens.expectEnd();
        yield file;
      }
      case "INMOD", "DDNAME" ->
          throw new PenstockException(
              ErrorCode.NOT_SUPPORTED,
              keyword + " is not supported. Name a file or a named pipe with FILE=.");
      default ->
          throw new PenstockException(
              ErrorCode.SYNTAX_ERROR, "Expected FILE before '=' but found '" + keyword + "'.");
    };
  }

  private static DataType type(Tokens tokens) {
    String name = tokens.word("a data type");
    return switch (name) {
      case "BYTEINT", "SMALLINT", "INTEGER", "BIGINT", "DATE", "FLOAT" ->
          DataType.of(Kind.valueOf(name));
      case "INT" -> DataType.of(Kind.INTEGER);
      case "REAL" -> DataType.of(Kind.FLOAT);
      case "DOUBLE" -> {
        tokens.accept("PRECISION");
        yield DataType.of(Kind.FLOAT);
      }
      case "DECIMAL", "DEC", "NUMERIC" -> decimal(tokens);
      case "CHAR", "CHARS", "CHARACTER", "CHARACTERS" ->
          tokens.accept("VARYING") ? varying(Kind.VARCHAR, tokens) : fixed(Kind.CHAR, tokens);
      case "BYTE", "BYTES" -> fixed(Kind.BYTE, tokens);
      case "VARCHAR", "VARBYTE" -> varying(Kind.valueOf(name), tokens);
      case "LONG" -> {
        tokens.expect("VARCHAR");
        yield DataType.of(Kind.VARCHAR, LONG_VARCHAR_BYTES);
      }
      case "TIME", "TIMESTAMP" ->
          DataType.of(
              Kind.valueOf(name),
              0,
              tokens.accept("(")
                  ? closing(tokens, "a precision", 0, MAX_FRACTION_DIGITS)
                  : MAX_FRACTION_DIGITS);
      case "GRAPHIC", "VARGRAPHIC", "NUMBER", "PERIOD", "INTERVAL", "CLOB", "BLOB", "JSON", "XML" ->
          throw Failures.notImplemented("A field of type " + name);
      default ->
          throw new PenstockException(ErrorCode.SYNTAX_ERROR, "'" + name + "' is not a data type.");
    };
  }

  private static DataType fixed(Kind kind, Tokens tokens) {
    return DataType.of(
        kind, tokens.accept("(") ? closing(tokens, "a length", 1, MAX_FIELD_BYTES) : 1);
  }

  private static DataType varying(Kind kind, Tokens tokens) {
    tokens.expect("(");
    return DataType.of(kind, closing(tokens, "a length", 1, MAX_FIELD_BYTES));
  }

  private static DataType decimal(Tokens tokens) {
    if (!tokens.accept("(")) {
      return DataType.of(Kind.DECIMAL, 5, 0);
    }
    int digits = (int) tokens.number("a precision", 1, MAX_DECIMAL_DIGITS);
    int scale = tokens.accept(",") ? (int) tokens.number("a scale", 0, digits) : 0;
    tokens.expect(")");
    return DataType.of(Kind.DECIMAL, digits, scale);
  }

  /** Takes a number and the parenthesis after it. */
  private static int closing(Tokens tokens, String what, int least, int most) {
    int number = (int) tokens.number(what, least, most);
    tokens.expect(")");
    return number;
  }

  private static String nullIf(Tokens tokens) {
    tokens.accept("=");
    boolean quoted = tokens.atString();
    String value = tokens.raw("the NULLIF value", ")");
    if (quoted) {
      tokens.accept("XB", "XBF", "XBV");
    }
    return value;
  }
}
