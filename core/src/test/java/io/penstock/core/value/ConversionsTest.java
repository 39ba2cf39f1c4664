package io.penstock.core.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Comparator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ConversionsTest {
  private static final DataType INTEGER = DataType.of(Kind.INTEGER);
  private static final DataType FLOAT = DataType.of(Kind.FLOAT);
  private static final DataType DATE = DataType.of(Kind.DATE);
  private static final DataType TEXT = DataType.of(Kind.VARCHAR, 50).inUnicode();
  private static final LocalDate DAY = LocalDate.of(2024, 1, 31);

  @Test
  void castTrimsANumberButAssignmentKeepsItsLeadingBlanks() {
    DataType five = DataType.of(Kind.CHAR, 5);

    assertThat(Conversions.cast(INTEGER, five).convert(42L)).isEqualTo("42   ");
    assertThat(assign(INTEGER, five, 42L)).isEqualTo("     ");
    assertThat(assign(INTEGER, TEXT, 42L)).isEqualTo("         42");
  }

  @Test
  void numbersTruncateToIntegersAndRoundToDecimals() {
    DataType thousandths = DataType.of(Kind.DECIMAL, 5, 3);
    DataType hundredths = DataType.of(Kind.DECIMAL, 3, 2);

    assertThat(assign(thousandths, INTEGER, new BigDecimal("-7.990"))).isEqualTo(-7L);
    assertThat(assign(thousandths, hundredths, new BigDecimal("2.345")))
        .isEqualTo(new BigDecimal("2.34"));
    assertThat(assign(FLOAT, hundredths, 0.125)).isEqualTo(new BigDecimal("0.12"));
    assertFails(2616, () -> assign(INTEGER, hundredths, 10L));
    assertFails(2616, () -> assign(FLOAT, DataType.of(Kind.BIGINT), 1e19));
  }

  @Test
  void textBecomesFloatsAndWideDecimals() {
    String nines = "9".repeat(36) + ".99";

    assertThat(assign(TEXT, DataType.of(Kind.DECIMAL, 38, 2), nines))
        .isEqualTo(new BigDecimal(nines));
    assertThat(assign(TEXT, FLOAT, "1,000.5e-1")).isEqualTo(100.05);
    assertFails(2616, () -> assign(TEXT, FLOAT, "1e400"));
    assertFails(2620, () -> assign(TEXT, FLOAT, "NaN"));
  }

  @Test
  void textIsCutPaddedAndFoldedByCharacter() {
    DataType upper = DataType.of(Kind.CHAR, 4).withCasing(DataType.Casing.UPPERCASE);

    assertThat(assign(TEXT, upper, "éµÿ")).isEqualTo("ÉµŸ ");
    assertThat(assign(TEXT, DataType.of(Kind.VARCHAR, 2).inUnicode(), "😀😀😀")).isEqualTo("😀😀");
  }

  @Test
  void latinRefusesOnlyForeignCharactersThatAreKept() {
    DataType latin = DataType.of(Kind.VARCHAR, 2);

    assertThat(assign(TEXT, latin, "€œж")).isEqualTo("€œ");
    assertFails(6706, () -> assign(TEXT, latin, "aж"));
  }

  @Test
  void aFormatOnTheTextSideComesFirst() {
    DataType compact = TEXT.withFormat("DDMMYYYY");

    assertThat(assign(compact, DATE.withFormat("YYYY-MM-DD"), "31012024")).isEqualTo(DAY);
    assertThat(assign(DATE, compact, DAY)).isEqualTo("31012024");
    assertThat(assign(TEXT.withFormat("X(10)"), DATE, "2024-01-31")).isEqualTo(DAY);
  }

  @Test
  void datesHaveAnIntegerForm() {
    assertThat(assign(DATE, INTEGER, DAY)).isEqualTo(1_240_131L);
    assertThat(assign(INTEGER, DATE, -8769L)).isEqualTo(LocalDate.of(1899, 12, 31));
    assertFails(2665, () -> assign(INTEGER, DATE, 1_240_230L));
    assertFails(2665, () -> TeradataDates.fromInteger(Long.MAX_VALUE));
    assertFails(2616, () -> assign(DATE, DataType.of(Kind.SMALLINT), DAY));
  }

  @Test
  void timestampsNeverLoseFractionDigits() {
    DataType micros = DataType.of(Kind.TIMESTAMP, 0, 6);
    DataType seconds = DataType.of(Kind.TIMESTAMP);
    LocalDateTime noon = DAY.atTime(12, 0);

    assertThat(assign(micros, DATE, noon)).isEqualTo(DAY);
    assertThat(assign(DATE, micros, DAY)).isEqualTo(DAY.atStartOfDay());
    assertThat(assign(micros, DataType.of(Kind.TIME), noon)).isEqualTo(LocalTime.NOON);
    assertFails(7454, () -> assign(micros, seconds, noon.plusNanos(1000)));
    assertFails(7454, () -> Conversions.cast(micros, seconds).convert(noon));
  }

  @Test
  void bytesArePaddedWithZerosThatComparisonIgnores() {
    DataType varying = DataType.of(Kind.VARBYTE, 2);
    Comparator<Object> order = Values.comparator(varying);

    assertThat(assign(varying, DataType.of(Kind.BYTE, 2), new byte[] {1}))
        .isEqualTo(new byte[] {1, 0});
    assertThat(order.compare(new byte[] {1}, new byte[] {1, 0})).isZero();
    assertThat(order.compare(new byte[] {1}, new byte[] {-1})).isNegative();
    assertThat(order.compare(null, new byte[0])).isNegative();
  }

  @Test
  void impossiblePairsAreRefusedBeforeAnyValue() {
    assertFails(3532, () -> Conversions.cast(TEXT, DataType.of(Kind.BYTE, 1)));
    assertFails(3532, () -> Conversions.cast(INTEGER, DataType.of(Kind.TIME)));
    assertFails(3532, () -> Conversions.cast(DataType.of(Kind.TIME), DATE));
    assertFails(3532, () -> Conversions.cast(DataType.of(Kind.TIMESTAMP), FLOAT));
  }

  private static Object assign(DataType from, DataType to, Object value) {
    return Conversions.assignment(from, to).convert(value);
  }

  static void assertFails(int code, ThrowingCallable work) {
    assertThatThrownBy(work).hasFieldOrPropertyWithValue("code", ErrorCode.of(code));
  }
}
