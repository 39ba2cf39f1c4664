package io.penstock.core.format;

import java.util.List;

/**
 * One element of a date or time format.
 *
 * @param width the most characters that it shows
 * @param literal the character that a separator shows
 */
record DateTimePart(Field field, int width, char literal) {
  static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");
  static final List<String> WEEKDAYS =
      List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
  static final List<String> HALVES = List.of("AM", "PM");

  enum Field {
    YEAR,
    MONTH,
    MONTH_NAME,
    DAY,
    DAY_OF_YEAR,
    WEEKDAY,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    HALF_OF_DAY,
    ZONE,
    /** The separator before a fraction, which comes and goes with it. */
    POINT,
    SEPARATOR;

    boolean isOfDate() {
      return compareTo(WEEKDAY) <= 0;
    }

    boolean isOfTime() {
      return !isOfDate() && compareTo(ZONE) <= 0;
    }

    boolean isDigits() {
      return switch (this) {
        case YEAR, MONTH, DAY, DAY_OF_YEAR, HOUR, MINUTE, SECOND, FRACTION -> true;
        default -> false;
      };
    }
  }

  DateTimePart(Field field, int width) {
    this(field, width, ' ');
  }

  /** Returns a month's or weekday's name, abbreviated if this part is. */
  String shorten(String name) {
    return name.substring(0, Math.min(width, name.length()));
  }
}
