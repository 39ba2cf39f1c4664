package io.penstock.core.format;

import io.penstock.core.format.DateTimePart.Field;
import io.penstock.core.type.DataType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;

/** A format for DATE, TIME or TIMESTAMP, which writes values as text and reads them back. */
public final class DateTimePicture implements ValueFormat {
  private final DataType type;
  private final List<DateTimePart> parts;
  private final int width;
  private final boolean twelveHours;

  private DateTimePicture(DataType type) {
    this.type = type;
    this.parts = DateTimeLayout.of(new Phrase(type));
    this.width = parts.stream().mapToInt(DateTimePart::width).sum();
    this.twelveHours = parts.stream().anyMatch(part -> part.field() == Field.HALF_OF_DAY);
  }

  public static DateTimePicture of(DataType type) {
    return new DateTimePicture(type);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public String render(Object value) {
    LocalDateTime moment =
        switch (type.kind()) {
          case DATE -> ((LocalDate) value).atStartOfDay();
          case TIME -> ((LocalTime) value).atDate(LocalDate.EPOCH);
          default -> (LocalDateTime) value;
        };
    StringBuilder text = new StringBuilder(width);
    for (DateTimePart part : parts) {
      text.append(show(part, moment));
    }
    return " ".repeat(width - text.length()) + text;
  }

  /**
   * Returns the value that the text spells, of the type's value class.
   *
   * @throws PenstockException INVALID_DATE, INVALID_TIME or INVALID_TIMESTAMP if it spells none
   */
  public Object parse(String text) {
    return new DateTimeReader(type, parts, text).read();
  }

  /** Returns a quick reader for the texts of this format that have digits at fixed positions. */
  public FixedDateTime fixedPositions() {
    return new FixedDateTime(type, parts);
  }

  private String show(DateTimePart part, LocalDateTime moment) {
    int hour = moment.getHour();
    return switch (part.field()) {
      case YEAR -> lastDigits(moment.getYear(), part.width());
      case MONTH -> lastDigits(moment.getMonthValue(), 2);
      case MONTH_NAME -> part.shorten(DateTimePart.MONTHS.get(moment.getMonthValue() - 1));
      case DAY -> lastDigits(moment.getDayOfMonth(), 2);
      case DAY_OF_YEAR -> lastDigits(moment.getDayOfYear(), 3);
      case WEEKDAY -> part.shorten(DateTimePart.WEEKDAYS.get(moment.getDayOfWeek().getValue() - 1));
      case HOUR -> lastDigits(twelveHours ? (hour + 11) % 12 + 1 : hour, 2);
      case MINUTE -> lastDigits(moment.getMinute(), 2);
      case SECOND -> lastDigits(moment.getSecond(), 2);
      case FRACTION -> lastDigits(moment.getNano(), 9).substring(0, part.width());
      case HALF_OF_DAY -> DateTimePart.HALVES.get(hour / 12);
      case ZONE, POINT, SEPARATOR -> part.width() == 0 ? "" : String.valueOf(part.literal());
    };
  }

  private static String lastDigits(int number, int count) {
    return Integer.toString(1_000_000_000 + number).substring(10 - count);
  }
}
