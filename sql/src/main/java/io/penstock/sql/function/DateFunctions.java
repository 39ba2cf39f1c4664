package io.penstock.sql.function;

import static io.penstock.sql.function.Definition.Parameter.ANY;
import static io.penstock.sql.function.Definition.Parameter.DATE_TIME;
import static io.penstock.sql.function.Definition.Parameter.WHOLE_NUMBER;
import static io.penstock.sql.function.Functions.INTEGER;
import static io.penstock.sql.function.Functions.define;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.core.value.Scalars;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Functions of dates and times. */
final class DateFunctions {
  private static final int LAST_YEAR = 9999;
  private static final DataType SECONDS = DataType.of(Kind.DECIMAL, 8, 6);

  private DateFunctions() {}

  static void addTo(Map<String, Definition> all) {
    all.put("EXTRACT YEAR", extract(ChronoField.YEAR));
    all.put("EXTRACT MONTH", extract(ChronoField.MONTH_OF_YEAR));
    all.put("EXTRACT DAY", extract(ChronoField.DAY_OF_MONTH));
    all.put("EXTRACT HOUR", extract(ChronoField.HOUR_OF_DAY));
    all.put("EXTRACT MINUTE", extract(ChronoField.MINUTE_OF_HOUR));
    all.put("EXTRACT SECOND", define(given -> SECONDS, DateFunctions::seconds, DATE_TIME));
    all.put(
        "ADD_MONTHS",
        define(given -> given.get(0).type(), DateFunctions::addMonths, DATE_TIME, WHOLE_NUMBER));
    all.put(
        Functions.MONTH_STEPS,
        define(
            given -> DataType.of(Kind.BIGINT),
            signature -> DateFunctions::monthSteps,
            ANY,
            ANY,
            WHOLE_NUMBER));
  }

  private static Definition extract(ChronoField field) {
    return define(
        given -> INTEGER,
        signature -> {
          refuse(signature, field.isDateBased() ? Kind.TIME : Kind.DATE);
          return arguments -> ((TemporalAccessor) arguments[0]).getLong(field);
        },
        DATE_TIME);
  }

  private static Body seconds(Signature signature) {
    refuse(signature, Kind.DATE);
    long microsPerMinute = TimeUnit.MINUTES.toMicros(1);
    return arguments -> {
      long microOfDay = ((TemporalAccessor) arguments[0]).getLong(ChronoField.MICRO_OF_DAY);
      return Scalars.fromLong(SECONDS, microOfDay % microsPerMinute);
    };
  }

  private static Body addMonths(Signature signature) {
    refuse(signature, Kind.TIME);
    return arguments -> {
      Temporal moved = ((Temporal) arguments[0]).plus((Long) arguments[1], ChronoUnit.MONTHS);
      int year = moved.get(ChronoField.YEAR);
      if (year < 1 || year > LAST_YEAR) {
        throw new PenstockException(
            ErrorCode.INVALID_DATE, "Invalid date: ADD_MONTHS gives the year " + year + ".");
      }
      return moved;
    };
  }

  private static Long monthSteps(Object[] arguments) {
    long months = ChronoUnit.MONTHS.between((Temporal) arguments[1], (Temporal) arguments[0]);
    return months / (Long) arguments[2];
  }

  private static void refuse(Signature signature, Kind unsuitable) {
    if (signature.operand(0).kind() == unsuitable) {
      throw new PenstockException(
          ErrorCode.INVALID_DATETIME_OPERATION,
          signature.name() + " does not take a " + unsuitable + ".");
    }
  }
}
