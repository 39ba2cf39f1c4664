package io.penstock.cli.terminal;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;

/** Dates and times as the classic logs show them. DateTimeFormatter is too slow to load. */
public final class Timestamps {
  private Timestamps() {}

  public static LocalDateTime now() {
    return LocalDateTime.now(ZoneId.systemDefault());
  }

  /** Returns the form {@code 09:30:01}. */
  public static String time(LocalDateTime at) {
    return Text.zeroPadded(at.getHour(), 2)
        + ":"
        + Text.zeroPadded(at.getMinute(), 2)
        + ":"
        + Text.zeroPadded(at.getSecond(), 2);
  }

  /** Returns the form {@code Tue Mar 05 09:30:01 2024}. */
  public static String full(LocalDateTime at) {
    return String.join(
        " ",
        abbreviate(at.getDayOfWeek()),
        abbreviate(at.getMonth()),
        Text.zeroPadded(at.getDayOfMonth(), 2),
        time(at),
        Integer.toString(at.getYear()));
  }

  private static String abbreviate(Enum<?> name) {
    return name.name().charAt(0) + name.name().substring(1, 3).toLowerCase(Locale.ROOT);
  }
}
