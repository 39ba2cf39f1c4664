package io.penstock.core.row;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.catalog.Column;
import io.penstock.core.value.Values;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowComparatorTest {
  @Test
  void equalityIsThatOfSqlAndEqualKeysHashAlike() {
    for (int seed = 0; seed < 5000; seed++) {
      Random random = new Random(seed);
      List<Column> columns = RandomRows.columns(random);
      int key = random.nextInt(columns.size());
      Object[] a = RandomRows.row(columns, random);
      Object[] b = RandomRows.row(columns, random);
      RowCodec codec = new RowCodec(columns);
      RowHash hash = RowHashTest.hashOn(columns, List.of(key));
      boolean equal = Values.comparator(columns.get(key).type()).compare(a[key], b[key]) == 0;

      int order =
          RowComparator.onColumns(columns, List.of(key))
              .compare(codec.encode(a), 0, codec.encode(b), 0);

      assertThat(order == 0).as("seed %d", seed).isEqualTo(equal);
      assertThat(hash.of(codec.encode(a), 0) == hash.of(codec.encode(b), 0))
          .as("seed %d", seed)
          .isEqualTo(equal);
    }
  }

  @Test
  void theOrderIsTotal() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      List<Column> all = RandomRows.columns(random);
      List<Column> columns = all.subList(seed % all.size(), all.size());
      RowCodec codec = new RowCodec(columns);
      RowComparator order = RowComparator.onWholeRow(columns);

      List<byte[]> rows =
          Stream.generate(() -> codec.encode(RandomRows.row(columns, random)))
              .limit(40)
              .sorted((a, b) -> order.compare(a, 0, b, 0))
              .toList();

      for (int i = 0; i < rows.size(); i++) {
        for (byte[] later : rows.subList(i, rows.size())) {
          int sign = signum(order.compare(rows.get(i), 0, later, 0));
          assertThat(sign).as("seed %d", seed).isNotPositive();
          assertThat(signum(order.compare(later, 0, rows.get(i), 0))).isEqualTo(-sign);
        }
      }
    }
  }
}
