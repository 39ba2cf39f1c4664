package io.penstock.core.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowHashTest {
  private static final DataType INTEGER = DataType.of(Kind.INTEGER);
  private static final DataType FLOAT = DataType.of(Kind.FLOAT);
  private static final DataType TEXT = DataType.of(Kind.VARCHAR, 20);

  static RowHash hashOn(List<Column> columns, List<Integer> index) {
    return new RowHash(
        TableDefinition.plain(
            new TableName("d", "t"), columns, new TableDefinition.Index(null, false, index)));
  }

  /** These values were worked out from the specification with the reference XXH3 library. */
  @Test
  void neverChanges() {
    assertThat(hash(INTEGER, null)).isEqualTo(0xC77B3ABB);
    assertThat(hash(INTEGER, -5L)).isEqualTo(0xE3F4C306);
    assertThat(hash(decimal(9, 2), new BigDecimal("1.50"))).isEqualTo(0x6733DBF8);
    assertThat(hash(decimal(38, 0), BigDecimal.TEN.pow(30))).isEqualTo(0x682B9F25);
    assertThat(hash(TEXT, "Café ")).isEqualTo(0xC220853A);
    assertThat(hash(TEXT.withCasing(DataType.Casing.CASESPECIFIC), "Tea ")).isEqualTo(0x73C1E3D9);
    assertThat(hash(DataType.of(Kind.VARBYTE, 3), new byte[] {1, 2, 0})).isEqualTo(0x8DE3F98F);
    assertThat(hash(DataType.of(Kind.DATE), LocalDate.of(2024, 3, 15))).isEqualTo(0x38051B64);
    List<Column> columns = List.of(Column.of("a", TEXT), Column.of("b", INTEGER));
    assertThat(hashOn(columns, List.of(1, 0)).ofValues(List.of(7L, "x"))).isEqualTo(0x7C32A54B);
    assertThat(hashOn(columns, List.of()).of(new byte[2], 0)).isZero();
  }

  @Test
  void equalNumbersOfDifferentTypesHashAlike() {
    assertThat(hash(INTEGER, 5L))
        .isEqualTo(hash(decimal(9, 2), new BigDecimal("5.00")))
        .isEqualTo(hash(decimal(38, 20), new BigDecimal("5")))
        .isEqualTo(hash(FLOAT, 5.0));
    assertThat(hash(FLOAT, 0.1)).isEqualTo(hash(decimal(9, 3), new BigDecimal("0.100")));
    assertThat(hash(FLOAT, 1e30)).isEqualTo(hash(decimal(38, 2), BigDecimal.TEN.pow(30)));
    assertThat(hash(FLOAT, -0.0)).isEqualTo(hash(INTEGER, 0L)).isNotEqualTo(hash(INTEGER, null));
  }

  @Test
  void aRowHashesAsItsIndexValuesDo() {
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      List<Column> columns = RandomRows.columns(random);
      Object[] values = RandomRows.row(columns, random);
      List<Integer> index = random.ints(3, 0, columns.size()).distinct().boxed().toList();
      RowHash hash = hashOn(columns, index);

      assertThat(hash.of(new RowCodec(columns).encode(values), 0))
          .as("seed %d", seed)
          .isEqualTo(hash.ofValues(index.stream().map(i -> values[i]).toList()));
    }
  }

  @Test
  void denseTwoColumnKeysSpreadEvenly() {
    RowHash hash = hashOn(List.of(Column.of("a", INTEGER), Column.of("b", INTEGER)), List.of(0, 1));
    int[] buckets = new int[16];
    for (long key = 0; key < 65_536; key++) {
      buckets[hash.ofValues(List.of(key / 256, key % 256)) >>> 28]++;
    }

    assertThat(Arrays.stream(buckets)).allMatch(count -> Math.abs(count - 4096) < 300);
  }

  private static DataType decimal(int digits, int scale) {
    return DataType.of(Kind.DECIMAL, digits, scale);
  }

  private static int hash(DataType type, Object value) {
    List<Column> columns = List.of(Column.of("a", type));
    return hashOn(columns, List.of(0)).of(new RowCodec(columns).encode(new Object[] {value}), 0);
  }
}
