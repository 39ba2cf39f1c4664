package io.penstock.core.value;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Dates of the years 1 to 9999, and their integer form: 2024-03-09 is 1240309. */
public final class TeradataDates {
  private static final int BASE_YEAR = 1900;
  private static final LocalDate FIRST = LocalDate.of(1, 1, 1);
  private static final LocalDate LAST = LocalDate.of(9999, 12, 31);

  private TeradataDates() {}

  public static int toInteger(LocalDate date) {
    return (date.getYear() - BASE_YEAR) * 10_000
        + date.getMonthValue() * 100
        + date.getDayOfMonth();
  }

  /**
   * Returns the date that has this integer form.
   *
   * @throws PenstockException INVALID_DATE if none has
   */
  public static LocalDate fromInteger(long integer) {
    long year = Math.floorDiv(integer, 10_000) + BASE_YEAR;
    int month = Math.floorMod(integer, 10_000) / 100;
    int day = Math.floorMod(integer, 100);
    if (year < FIRST.getYear()
        || year > LAST.getYear()
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      throw new PenstockException(
          ErrorCode.INVALID_DATE,
          "Invalid date: "
              + integer
              + " is not (year - 1900) * 10000 + month * 100 + day of any date.");
    }
    return LocalDate.of((int) year, month, day);
  }

  /**
   * Moves a date by some days.
   *
   * @throws PenstockException INVALID_DATE if that leaves the years 1 to 9999
   */
  public static LocalDate plusDays(LocalDate date, long days) {
    long day = date.toEpochDay();
    if (days < FIRST.toEpochDay() - day || days > LAST.toEpochDay() - day) {
      throw new PenstockException(
          ErrorCode.INVALID_DATE,
          "Invalid date: " + days + " days from " + date + " is outside the years 1 to 9999.");
    }
    return date.plusDays(days);
  }
}
