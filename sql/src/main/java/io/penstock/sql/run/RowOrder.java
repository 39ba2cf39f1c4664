package io.penstock.sql.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.core.type.DataType;
import io.penstock.core.value.Scalars;
import io.penstock.core.value.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of ORDER BY, on decoded rows. */
final class RowOrder {
  private final List<Step.Order> keys;
  private final List<DataType> types;
  private final List<Comparator<@Nullable Object>> comparators = new ArrayList<>();

  RowOrder(List<DataType> types, List<Step.Order> keys) {
    this.keys = keys;
    this.types = types;
    keys.forEach(key -> comparators.add(Values.comparator(types.get(key.column()))));
  }

  int compare(@Nullable Object[] a, @Nullable Object[] b) {
    for (int i = 0; i < keys.size(); i++) {
      Step.Order key = keys.get(i);
      Object first = a[key.column()];
      Object second = b[key.column()];
      int order = comparators.get(i).compare(first, second);
      if (order != 0) {
        boolean reversed = (first == null || second == null) ? !key.nullsFirst() : key.descending();
        return reversed ? -order : order;
      }
    }
    return 0;
  }

  /** Returns a number, compared without sign, that never falls as rows rise in this order. */
  long prefix(@Nullable Object[] row) {
    if (keys.isEmpty()) {
      return 0;
    }
    Step.Order key = keys.get(0);
    Object value = row[key.column()];
    if (value == null) {
      return key.nullsFirst() ? 0 : -1;
    }
    long ascending = prefix(types.get(key.column()), value);
    return key.descending() ? ~ascending : ascending;
  }

  private static long prefix(DataType type, Object value) {
    if (Scalars.fits(type)) {
      return Scalars.toLong(type, value) ^ Long.MIN_VALUE;
    }
    if (value instanceof Number number) {
      long bits = Double.doubleToLongBits(number.doubleValue() + 0.0);
      return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
    }
    byte[] bytes =
        value instanceof String text ? GroupKey.ofText(type, text).getBytes(UTF_8) : (byte[]) value;
    return ByteBuffer.wrap(Arrays.copyOf(bytes, Long.BYTES)).getLong();
  }
}
