package io.penstock.sql.parse;

import io.penstock.core.type.DataType;
import io.penstock.core.type.DataType.Casing;
import io.penstock.core.type.Kind;
import io.penstock.sql.parse.TeradataParser.*;
import io.penstock.sql.syntax.Attributes;
import io.penstock.sql.syntax.Limits;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads types and their attributes. */
final class AttributeReader {
  private static final int DECIMAL_DIGITS = 38;
  private static final int FRACTION_DIGITS = 6;
  private static final int FLOAT_BITS = 54;

  private AttributeReader() {}

  static Attributes read(List<AttributeContext> attributes) {
    TypeContext type = null;
    String format = null;
    String title = null;
    String named = null;
    Casing casing = null;
    Boolean unicode = null;
    for (AttributeContext attribute : attributes) {
      if (attribute instanceof TypeNameContext written) {
        if (type != null) {
          throw Tokens.syntaxError(written.getStart(), "only one type may be given");
        }
        type = written.type();
      } else if (attribute instanceof FormatContext written) {
        format = Tokens.string(written.STRING());
      } else if (attribute instanceof TitleContext written) {
        title = Tokens.string(written.STRING());
      } else if (attribute instanceof NamedContext written) {
        named = Tokens.name(written.name());
      } else if (attribute instanceof CharacterSetContext written) {
        unicode = isUnicode(written.name());
      } else if (attribute instanceof UppercaseContext) {
        casing = Casing.UPPERCASE;
      } else if (attribute instanceof CaseSpecificContext written && casing != Casing.UPPERCASE) {
        casing = written.not == null ? Casing.CASESPECIFIC : Casing.NOT_CASESPECIFIC;
      }
    }
    int longest = Boolean.TRUE.equals(unicode) ? Limits.VALUE_LENGTH / 2 : Limits.VALUE_LENGTH;
    return new Attributes(
        type == null ? null : type(type, longest), format, title, named, casing, unicode);
  }

  private static boolean isUnicode(NameContext characterSet) {
    String name = Tokens.keywords(characterSet);
    return switch (name) {
      case "LATIN" -> false;
      case "UNICODE" -> true;
      default -> throw Tokens.notSupported(characterSet.getStart(), "CHARACTER SET " + name);
    };
  }

  private static DataType type(TypeContext type, int longest) {
    String words = Tokens.keywords(type.typeWords());
    Kind kind =
        switch (words) {
          case "INT" -> Kind.INTEGER;
          case "DEC", "NUMERIC" -> Kind.DECIMAL;
          case "REAL", "DOUBLEPRECISION" -> Kind.FLOAT;
          case "CHARACTER" -> Kind.CHAR;
          case "CHARVARYING", "CHARACTERVARYING", "LONGVARCHAR" -> Kind.VARCHAR;
          default -> Kind.valueOf(words);
        };
    if (type.scale != null && kind != Kind.DECIMAL) {
      throw Tokens.syntaxError(type.scale, kind + " has no scale");
    }
    return switch (kind) {
      case DECIMAL -> {
        int digits = number(type.size, 5, 1, DECIMAL_DIGITS, "the precision");
        yield DataType.of(kind, digits, number(type.scale, 0, 0, digits, "the scale"));
      }
      case TIME, TIMESTAMP ->
          DataType.of(
              kind, 0, number(type.size, FRACTION_DIGITS, 0, FRACTION_DIGITS, "the precision"));
      case CHAR, BYTE -> DataType.of(kind, number(type.size, 1, 1, longest, "the length"));
      case VARCHAR, VARBYTE -> {
        if (type.size == null && !words.equals("LONGVARCHAR")) {
          throw Tokens.syntaxError(type.getStart(), kind + " needs a length");
        }
        yield DataType.of(kind, number(type.size, longest, 1, longest, "the length"));
      }
      case FLOAT -> {
        number(type.size, FLOAT_BITS, 1, FLOAT_BITS, "the precision");
        yield DataType.of(kind);
      }
      default -> {
        if (type.size != null) {
          throw Tokens.syntaxError(type.size, kind + " has no length");
        }
        yield DataType.of(kind);
      }
    };
  }

  private static int number(@Nullable Token token, int absent, int least, int most, String what) {
    return token == null ? absent : (int) Tokens.count(token, least, most, what);
  }
}
