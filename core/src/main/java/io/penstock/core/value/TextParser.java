package io.penstock.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.core.format.DateTimePicture;
import io.penstock.core.format.FixedDateTime;
import io.penstock.core.format.NumberPicture;
import io.penstock.core.type.DataType;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts UTF-8 text to the long form of a type (see {@link Scalars}). Ordinary input allocates
 * nothing; the rest goes to the type's format. Parsers may be shared between threads.
 */
public final class TextParser {
  private static final long UNUSUAL = FixedDateTime.UNUSUAL;

  /** So many digits can wrap a long into the negative, but never back into the positive. */
  private static final int MAX_PLAIN_DIGITS = 19;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(MAX_PLAIN_DIGITS).toArray();

  private final DataType type;
  private final Function<String, Object> general;
  private final @Nullable FixedDateTime fixed;
  private final int scale;
  private final int impliedScale;
  private final long max;

  private TextParser(DataType type) {
    this.type = type;
    this.scale = type.scale();
    if (type.kind().isNumeric()) {
      NumberPicture picture = NumberPicture.of(type);
      this.general = text -> Numbers.read(picture, text, type);
      this.fixed = null;
      this.impliedScale = picture.impliedScale();
      this.max =
          type.kind().isInteger() ? Numbers.max(type.kind()) : POWERS_OF_TEN[type.length()] - 1;
    } else {
      DateTimePicture picture = DateTimePicture.of(type);
      this.general = picture::parse;
      this.fixed = picture.fixedPositions();
      this.impliedScale = 0;
      this.max = 0;
    }
  }

  /** Says whether there is a parser for the type. */
  public static boolean supports(DataType to) {
    return Scalars.fits(to);
  }

  /**
   * Returns the parser for a supported type, which reads text with that type's format.
   *
   * @throws PenstockException INVALID_FORMAT if the format does not suit the type
   */
  public static TextParser of(DataType to) {
    if (!supports(to)) {
      throw new IllegalArgumentException(to.sql() + " has no long form");
    }
    return new TextParser(to);
  }

  /**
   * Returns the value of the text between two offsets.
   *
   * @throws PenstockException if the text is no value of the type
   */
  public long parse(byte[] utf8, int from, int to) {
    long value = parseOrdinary(utf8, from, to);
    return value != UNUSUAL ? value : parseAny(utf8, from, to);
  }

  long parseOrdinary(byte[] utf8, int from, int to) {
    int start = from;
    int end = TextComparison.trimmedEnd(utf8, from, to);
    while (start < end && utf8[start] == ' ') {
      start++;
    }
    return fixed != null ? fixed.read(utf8, start, end) : plainNumber(utf8, start, end);
  }

  long parseAny(byte[] utf8, int from, int to) {
    return Scalars.toLong(type, general.apply(new String(utf8, from, to - from, UTF_8)));
  }

  private long plainNumber(byte[] utf8, int from, int to) {
    if (from == to) {
      return 0;
    }
    boolean negative = utf8[from] == '-';
    int start = negative || utf8[from] == '+' ? from + 1 : from;
    long value = 0;
    int pointAt = -1;
    for (int at = start; at < to; at++) {
      int digit = utf8[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (digit == '.' - '0' && pointAt < 0) {
        pointAt = at;
      } else {
        return UNUSUAL;
      }
    }
    int digits = to - start - (pointAt < 0 ? 0 : 1);
    int missing = scale - (pointAt < 0 ? impliedScale : to - pointAt - 1);
    if (digits == 0 || missing < 0 || digits + missing > MAX_PLAIN_DIGITS) {
      return UNUSUAL;
    }
    value *= POWERS_OF_TEN[missing];
    if (value < 0 || value > max) {
      return UNUSUAL;
    }
    return negative ? -value : value;
  }
}
