package io.penstock.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.format.Excerpt;
import io.penstock.core.format.NumberPicture;
import io.penstock.core.format.ValueFormat;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;

/**
 * Conversions between types, in Teradata mode. Both factories throw INVALID_CONVERSION for a pair
 * of types that never converts, and INVALID_FORMAT for a format that does not suit its type.
 */
public final class Conversions {
  private enum Form {
    ASSIGNMENT,
    CAST
  }

  private Conversions() {}

  /** Converts implicitly, for storing in a column, or as {@code x (type)} does. */
  public static Converter assignment(DataType from, DataType to) {
    return converter(from, to, Form.ASSIGNMENT);
  }

  /** Converts as CAST does, which unlike assignment trims a number that becomes text. */
  public static Converter cast(DataType from, DataType to) {
    return converter(from, to, Form.CAST);
  }

  /**
   * Returns the type whose format reads text of type {@code from} into {@code to}. A number or date
   * format on the text itself comes before the target's.
   */
  public static DataType readAs(DataType from, DataType to) {
    return formattedBy(from, to);
  }

  private static Converter converter(DataType from, DataType to, Form form) {
    if (from.kind().isBinary() != to.kind().isBinary()) {
      throw never(from, to);
    }
    if (to.kind().isText()) {
      return toText(from, to, form);
    }
    if (from.kind().isText()) {
      return fromText(readAs(from, to));
    }
    return switch (to.kind()) {
      case BYTE, VARBYTE -> value -> fitBytes((byte[]) value, to);
      case DATE -> toDate(from, to);
      case TIME, TIMESTAMP -> toTime(from, to, form);
      default -> toNumber(from, to);
    };
  }

  private static DataType formattedBy(DataType text, DataType other) {
    String phrase = ValueFormat.conversionPhrase(text);
    return phrase == null ? other : other.withFormat(phrase);
  }

  private static Converter toText(DataType from, DataType to, Form form) {
    TextFit fit = TextFit.of(to);
    if (from.kind().isText()) {
      return value -> fit.apply((String) value);
    }
    ValueFormat format = ValueFormat.of(formattedBy(to, from));
    if (from.kind().isNumeric() && form == Form.ASSIGNMENT) {
      return value -> fit.apply(format.render(value));
    }
    return value -> fit.apply(format.render(value).strip());
  }

  private static Converter fromText(DataType to) {
    if (!TextParser.supports(to)) {
      NumberPicture picture = NumberPicture.of(to);
      return value -> Numbers.read(picture, (String) value, to);
    }
    TextParser parser = TextParser.of(to);
    return value -> {
      byte[] utf8 = ((String) value).getBytes(UTF_8);
      return Scalars.fromLong(to, parser.parse(utf8, 0, utf8.length));
    };
  }

  private static byte[] fitBytes(byte[] bytes, DataType to) {
    int length = to.kind() == Kind.BYTE ? to.length() : Math.min(to.length(), bytes.length);
    return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
  }

  private static Converter toNumber(DataType from, DataType to) {
    if (from.kind() == Kind.DATE) {
      return value -> Numbers.fit((long) TeradataDates.toInteger((LocalDate) value), to);
    }
    if (!from.kind().isNumeric()) {
      throw never(from, to);
    }
    return value -> Numbers.fit(value, to);
  }

  private static Converter toDate(DataType from, DataType to) {
    DataType integer = DataType.of(Kind.BIGINT);
    return switch (from.kind()) {
      case DATE -> value -> value;
      case TIMESTAMP -> value -> ((LocalDateTime) value).toLocalDate();
      case TIME -> throw never(from, to);
      default -> value -> TeradataDates.fromInteger((Long) Numbers.fit(value, integer));
    };
  }

  private static Converter toTime(DataType from, DataType to, Form form) {
    if (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP) {
      return value -> ((LocalDate) value).atStartOfDay();
    }
    if (from.kind() == Kind.TIME && to.kind() == Kind.TIMESTAMP) {
      throw new PenstockException(
          ErrorCode.NOT_SUPPORTED,
          "Converting TIME to TIMESTAMP is not supported. Join a date and the time as text, and cast that.");
    }
    if (from.kind() != Kind.TIME && from.kind() != Kind.TIMESTAMP) {
      throw never(from, to);
    }
    Converter convert =
        from.kind() == to.kind() ? value -> value : value -> ((LocalDateTime) value).toLocalTime();
    if (from.scale() <= to.scale()) {
      return convert;
    }
    int nanosPerUnit = BigInteger.TEN.pow(9 - to.scale()).intValueExact();
    return value -> {
      if (form == Form.CAST
          || ((TemporalAccessor) value).get(ChronoField.NANO_OF_SECOND) % nanosPerUnit != 0) {
        throw new PenstockException(
            ErrorCode.PRECISION_OVERFLOW,
            "DateTime field overflow: %s is a %s, which has more fraction digits than %s."
                .formatted(
                    Excerpt.of(ValueFormat.of(from.withFormat(null)).render(value)),
                    from.sql(),
                    to.sql()));
      }
      return convert.convert(value);
    };
  }

  private static PenstockException never(DataType from, DataType to) {
    return new PenstockException(
        ErrorCode.INVALID_CONVERSION, from.sql() + " cannot be converted to " + to.sql() + ".");
  }
}
