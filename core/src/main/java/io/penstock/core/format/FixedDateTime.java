package io.penstock.core.format;

import io.penstock.core.format.DateTimePart.Field;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times whose digits sit at fixed positions, without allocating. It only ever
 * accepts: whatever it does not recognise is for {@link DateTimePicture#parse} to read or refuse.
 */
public final class FixedDateTime {
  /** The answer for text that needs the general parser. */
  public static final long UNUSUAL = Long.MIN_VALUE;

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
  private static final int MAX_YEAR = 9999;
  private static final int ISO_LENGTH = 10;

  /** The fifth and eighth bytes of a digit word, and what hyphens there become. */
  private static final long ISO_SEPARATORS = 0xFF00_00FF_0000_0000L;

  private static final long ISO_HYPHENS = 0x1D00_001D_0000_0000L;

  /** The epoch day on which each year starts, up to the one after the last. */
  private static final int[] YEAR_STARTS =
      IntStream.rangeClosed(0, MAX_YEAR + 1)
          .map(year -> (int) LocalDate.of(year, 1, 1).toEpochDay())
          .toArray();

  /** Thirteen counts for a common year, then thirteen for a leap year. */
  private static final int[] DAYS_BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365,
    0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366
  };

  private static final int[] MICROS_PER_UNIT = {0, 100_000, 10_000, 1000, 100, 10, 1};

  /** Negative enough that a number built from it stays negative. */
  private static final int NOT_DIGITS = -100_000;

  private static final Set<Field> DATE_FIELDS = Set.of(Field.YEAR, Field.MONTH, Field.DAY);
  private static final Set<Field> TIME_FIELDS = Set.of(Field.HOUR, Field.MINUTE, Field.SECOND);
  private static final boolean[] SEPARATORS = new boolean[256];

  static {
    for (int character = 0; character < SEPARATORS.length; character++) {
      SEPARATORS[character] = DateTimeLayout.isSeparator(character);
    }
  }

  /** Whether this is a date laid out as YYYY-MM-DD, which two loads can read. */
  private final boolean isoPositions;

  private final boolean hasDate;
  private final boolean hasTime;
  private final int yearDigits;
  private final int yearAt;
  private final int monthAt;
  private final int dayAt;
  private final int hourAt;
  private final int minuteAt;
  private final int secondAt;

  /** One bit for the position of each separator. */
  private final long separatorsAt;

  private final char point;
  private final int maxFractionDigits;

  /** The length without a fraction; too long for any text if the format has no fixed positions. */
  private final int length;

  /** The same format read with a two-digit year, if it has YY. */
  private final @Nullable FixedDateTime shortYear;

  FixedDateTime(DataType type, List<DateTimePart> parts) {
    this(type, parts, 4);
  }

  private FixedDateTime(DataType type, List<DateTimePart> parts, int yearDigits) {
    this.hasDate = type.kind() != Kind.TIME;
    this.hasTime = type.kind() != Kind.DATE;
    this.yearDigits = yearDigits;

    int end = parts.size();
    if (parts.get(end - 1).field() == Field.ZONE) {
      end--;
    }
    boolean fraction = end >= 2 && parts.get(end - 2).field() == Field.POINT;
    this.maxFractionDigits = fraction ? Math.min(type.scale(), parts.get(end - 1).width()) : 0;
    this.point = fraction ? parts.get(end - 2).literal() : '.';

    Map<Field, Integer> positions = new EnumMap<>(Field.class);
    long separators = 0;
    boolean fixed = true;
    int at = 0;
    for (DateTimePart part : parts.subList(0, fraction ? end - 2 : end)) {
      if (part.field() == Field.SEPARATOR) {
        separators |= 1L << at;
        fixed &= at > 0 && at < Long.SIZE;
      } else {
        fixed &= positions.put(part.field(), at) == null;
      }
      at += part.field() == Field.YEAR ? yearDigits : part.width();
    }
    Set<Field> needed = EnumSet.noneOf(Field.class);
    needed.addAll(hasDate ? DATE_FIELDS : Set.of());
    needed.addAll(hasTime ? TIME_FIELDS : Set.of());

    this.length = fixed && positions.keySet().equals(needed) ? at : Integer.MAX_VALUE;
    this.separatorsAt = separators;
    this.yearAt = positions.getOrDefault(Field.YEAR, 0);
    this.monthAt = positions.getOrDefault(Field.MONTH, 0);
    this.dayAt = positions.getOrDefault(Field.DAY, 0);
    this.hourAt = positions.getOrDefault(Field.HOUR, 0);
    this.minuteAt = positions.getOrDefault(Field.MINUTE, 0);
    this.secondAt = positions.getOrDefault(Field.SECOND, 0);
    this.isoPositions =
        !hasTime
            && length == ISO_LENGTH
            && yearDigits == 4
            && yearAt == 0
            && monthAt == 5
            && dayAt == 8;
    this.shortYear =
        yearDigits == 4 && parts.contains(new DateTimePart(Field.YEAR, 2))
            ? new FixedDateTime(type, parts, 2)
            : null;
  }

  /**
   * Returns the epoch day of a DATE, the microsecond of day of a TIME, the microseconds since the
   * epoch of a TIMESTAMP, or {@link #UNUSUAL}.
   */
  public long read(byte[] text, int from, int to) {
    if (isoPositions && to - from == ISO_LENGTH) {
      long head = DigitWords.at(text, from, Long.BYTES);
      if ((head & ISO_SEPARATORS) == ISO_HYPHENS) {
        return epochDay(
            (head & 0xFFFF_FFFFL)
                | ((head >>> 8) & 0xFFFF_0000_0000L)
                | DigitWords.twoAt(text, from + 8) << 48,
            false);
      }
    }
    long value = readExactly(text, from, to);
    return value != UNUSUAL || shortYear == null ? value : shortYear.readExactly(text, from, to);
  }

  private long readExactly(byte[] text, int from, int to) {
    if (to - from < length) {
      return UNUSUAL;
    }
    for (long rest = separatorsAt; rest != 0; rest &= rest - 1) {
      if (!SEPARATORS[text[from + Long.numberOfTrailingZeros(rest)] & 0xFF]) {
        return UNUSUAL;
      }
    }
    if (!hasTime) {
      return to - from == length ? epochDay(text, from) : UNUSUAL;
    }
    long day = hasDate ? epochDay(text, from) : 0;
    long micros = microOfDay(text, from, to);
    return day == UNUSUAL || micros == UNUSUAL ? UNUSUAL : day * MICROS_PER_DAY + micros;
  }

  private long epochDay(byte[] text, int from) {
    long digits =
        DigitWords.twoAt(text, from + yearAt + yearDigits - 2) << 16
            | DigitWords.twoAt(text, from + monthAt) << 32
            | DigitWords.twoAt(text, from + dayAt) << 48
            | (yearDigits == 4 ? DigitWords.twoAt(text, from + yearAt) : 0);
    return epochDay(digits, yearDigits != 4);
  }

  /** Returns the day that a word of the digits YYYYMMDD stands for, or {@link #UNUSUAL}. */
  private static long epochDay(long word, boolean twoDigitYear) {
    long pairs = DigitWords.pairs(word);
    int century = twoDigitYear ? DateTimeReader.TWO_DIGIT_CENTURY : (char) pairs * 100;
    int year = century + (char) (pairs >>> 16);
    int month = (char) (pairs >>> 32);
    int day = (int) (pairs >>> 48);
    if (DigitWords.nonDigits(word) != 0 || year < 1 || month < 1 || month > 12 || day < 1) {
      return UNUSUAL;
    }
    int yearStart = YEAR_STARTS[year];
    int monthEnd = 13 * (YEAR_STARTS[year + 1] - yearStart - 365) + month;
    int dayOfYear = DAYS_BEFORE_MONTH[monthEnd - 1] + day;
    return dayOfYear > DAYS_BEFORE_MONTH[monthEnd] ? UNUSUAL : yearStart + dayOfYear - 1;
  }

  private long microOfDay(byte[] text, int from, int to) {
    int hour = pair(text, from + hourAt);
    int minute = pair(text, from + minuteAt);
    int second = pair(text, from + secondAt);
    if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return UNUSUAL;
    }
    long micros = ((hour * 60L + minute) * 60 + second) * MICROS_PER_SECOND;
    int pointAt = from + length;
    if (pointAt == to) {
      return micros;
    }
    int digits = to - pointAt - 1;
    if (text[pointAt] != point || digits < 1 || digits > maxFractionDigits) {
      return UNUSUAL;
    }
    long fraction = 0;
    for (int at = pointAt + 1; at < to; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return UNUSUAL;
      }
      fraction = fraction * 10 + digit;
    }
    return micros + fraction * MICROS_PER_UNIT[digits];
  }

  private static int pair(byte[] text, int at) {
    int tens = text[at] - '0';
    int units = text[at + 1] - '0';
    return (tens | units | (9 - tens) | (9 - units)) < 0 ? NOT_DIGITS : tens * 10 + units;
  }
}
