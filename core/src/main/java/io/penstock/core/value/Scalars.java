package io.penstock.core.value;

import io.penstock.core.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/**
 * The long form of a value: an integer itself, the unscaled value of a DECIMAL, the epoch day of a
 * DATE, the microsecond of day of a TIME, or the microseconds since the epoch of a TIMESTAMP.
 * Within a type, longs order as their values do.
 */
public final class Scalars {
  private static final int MAX_DECIMAL_DIGITS = 18;
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long NANOS_PER_MICRO = 1000;

  private Scalars() {}

  /** Says whether the type has a long form. */
  public static boolean fits(DataType type) {
    return switch (type.kind()) {
      case BYTEINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP -> true;
      case DECIMAL -> type.length() <= MAX_DECIMAL_DIGITS;
      case FLOAT, CHAR, VARCHAR, BYTE, VARBYTE -> false;
    };
  }

  public static long toLong(DataType type, Object value) {
    return switch (type.kind()) {
      case BYTEINT, SMALLINT, INTEGER, BIGINT -> (Long) value;
      case DECIMAL -> ((BigDecimal) value).scaleByPowerOfTen(type.scale()).longValueExact();
      case DATE -> ((LocalDate) value).toEpochDay();
      case TIME -> microOfDay((LocalTime) value);
      case TIMESTAMP -> {
        LocalDateTime moment = (LocalDateTime) value;
        yield moment.toLocalDate().toEpochDay() * MICROS_PER_DAY + microOfDay(moment.toLocalTime());
      }
      case FLOAT, CHAR, VARCHAR, BYTE, VARBYTE -> throw noLongForm(type);
    };
  }

  public static Object fromLong(DataType type, long value) {
    return switch (type.kind()) {
      case BYTEINT, SMALLINT, INTEGER, BIGINT -> value;
      case DECIMAL -> BigDecimal.valueOf(value, type.scale());
      case DATE -> LocalDate.ofEpochDay(value);
      case TIME -> time(value);
      case TIMESTAMP ->
          LocalDate.ofEpochDay(Math.floorDiv(value, MICROS_PER_DAY))
              .atTime(time(Math.floorMod(value, MICROS_PER_DAY)));
      case FLOAT, CHAR, VARCHAR, BYTE, VARBYTE -> throw noLongForm(type);
    };
  }

  private static long microOfDay(LocalTime time) {
    return time.toNanoOfDay() / NANOS_PER_MICRO;
  }

  private static LocalTime time(long microOfDay) {
    return LocalTime.ofNanoOfDay(microOfDay * NANOS_PER_MICRO);
  }

  private static IllegalArgumentException noLongForm(DataType type) {
    return new IllegalArgumentException(type.sql() + " has no long form");
  }
}
