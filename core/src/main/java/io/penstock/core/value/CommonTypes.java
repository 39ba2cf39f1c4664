package io.penstock.core.value;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.format.ValueFormat;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.util.function.Predicate;

/**
 * The type in which values of two types meet. Both sides reach it by {@link
 * Conversions#assignment}. Types that cannot meet are refused with INVALID_CONVERSION.
 */
public final class CommonTypes {
  private CommonTypes() {}

  /** Returns the type in which two values are compared. */
  public static DataType forComparison(DataType a, DataType b) {
    if (a.kind().isText() && b.kind().isText()) {
      return text(Kind.VARCHAR, a, b);
    }
    if (either(a, b, Kind::isText) && either(a, b, Kind::isNumeric)) {
      return NumericTypes.FLOAT;
    }
    if (either(a, b, Kind.DATE::equals) && either(a, b, Kind.TIMESTAMP::equals)) {
      return a.kind() == Kind.DATE ? a : b;
    }
    return shared(a, b);
  }

  /** Returns the type of a CASE or COALESCE that has branches of both types. */
  public static DataType forBranches(DataType a, DataType b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.kind().isText() && b.kind().isText()) {
      return text(a.kind() == b.kind() ? a.kind() : Kind.VARCHAR, a, b);
    }
    if (either(a, b, Kind::isText) && either(a, b, Kind::isNumeric)) {
      return text(Kind.VARCHAR, asText(a), asText(b));
    }
    if (either(a, b, Kind.DATE::equals) && either(a, b, Kind.TIMESTAMP::equals)) {
      return a.kind() == Kind.TIMESTAMP ? a : b;
    }
    return shared(a, b);
  }

  private static DataType shared(DataType a, DataType b) {
    if (a.kind().isBinary() && b.kind().isBinary()) {
      return DataType.of(
          a.kind() == b.kind() ? a.kind() : Kind.VARBYTE, Math.max(a.length(), b.length()));
    }
    if (either(a, b, Kind::isNumeric) && isNumberOrDate(a) && isNumberOrDate(b)) {
      return NumericTypes.covering(asNumber(a), asNumber(b));
    }
    if (a.kind() == b.kind()) {
      return a.scale() >= b.scale() ? a : b;
    }
    if (either(a, b, Kind::isText) && !either(a, b, Kind::isBinary)) {
      // The text is read with the other side's format, and may have any number of fraction digits.
      DataType time = a.kind().isText() ? b : a;
      return time.kind() == Kind.DATE
          ? time
          : DataType.of(time.kind(), 0, 6).withFormat(time.format());
    }
    throw new PenstockException(
        ErrorCode.INVALID_CONVERSION,
        a.sql() + " and " + b.sql() + " have no type in common. Cast one of them.");
  }

  private static DataType text(Kind kind, DataType a, DataType b) {
    boolean caseSpecific =
        a.casing() == DataType.Casing.CASESPECIFIC || b.casing() == DataType.Casing.CASESPECIFIC;
    return new DataType(
        kind,
        Math.max(a.length(), b.length()),
        0,
        a.unicode() || b.unicode(),
        caseSpecific ? DataType.Casing.CASESPECIFIC : DataType.Casing.NOT_CASESPECIFIC,
        null);
  }

  private static DataType asText(DataType type) {
    return type.kind().isText() ? type : DataType.of(Kind.VARCHAR, ValueFormat.of(type).width());
  }

  private static DataType asNumber(DataType type) {
    return type.kind() == Kind.DATE ? NumericTypes.INTEGER : type;
  }

  private static boolean isNumberOrDate(DataType type) {
    return type.kind().isNumeric() || type.kind() == Kind.DATE;
  }

  private static boolean either(DataType a, DataType b, Predicate<Kind> test) {
    return test.test(a.kind()) || test.test(b.kind());
  }
}
