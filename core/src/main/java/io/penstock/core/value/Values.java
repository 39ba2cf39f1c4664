package io.penstock.core.value;

import io.penstock.core.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The order of values. */
public final class Values {
  private Values() {}

  /** Orders values of one type, with NULL lowest. Values that it finds equal are the same key. */
  public static Comparator<@Nullable Object> comparator(DataType type) {
    Comparator<Object> order = nonNull(type);
    return (a, b) ->
        a == null || b == null ? Boolean.compare(a != null, b != null) : order.compare(a, b);
  }

  private static Comparator<Object> nonNull(DataType type) {
    boolean caseSpecific = type.casing() == DataType.Casing.CASESPECIFIC;
    return switch (type.kind()) {
      case BYTEINT, SMALLINT, INTEGER, BIGINT -> (a, b) -> Long.compare((Long) a, (Long) b);
      case DECIMAL -> (a, b) -> ((BigDecimal) a).compareTo((BigDecimal) b);
      // Adding zero makes the two zeros of IEEE 754 equal.
      case FLOAT -> (a, b) -> Double.compare((Double) a + 0.0, (Double) b + 0.0);
      case CHAR, VARCHAR -> (a, b) -> TextComparison.compare((String) a, (String) b, caseSpecific);
      case BYTE, VARBYTE -> (a, b) -> compareBytes((byte[]) a, (byte[]) b);
      case DATE -> (a, b) -> ((LocalDate) a).compareTo((LocalDate) b);
      case TIME -> (a, b) -> ((LocalTime) a).compareTo((LocalTime) b);
      case TIMESTAMP -> (a, b) -> ((LocalDateTime) a).compareTo((LocalDateTime) b);
    };
  }

  /** Returns where a byte string ends without its trailing zeros, which comparison ignores. */
  public static int significantEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && bytes[end - 1] == 0) {
      end--;
    }
    return end;
  }

  private static int compareBytes(byte[] a, byte[] b) {
    return Arrays.compareUnsigned(
        a, 0, significantEnd(a, 0, a.length), b, 0, significantEnd(b, 0, b.length));
  }
}
