package io.penstock.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextParserTest {
  private static final DataType MONEY = DataType.of(Kind.DECIMAL, 7, 2);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -12.34        |       | -12.34
      '  017 '      |       | 17.00
      ''            |       | 0.00
      '   '         |       | 0.00
      $1,234.5      |       | 1234.50
      '- $ 3'       |       | -3.00
      8-            |       | -8.00
      4-5           |       | 45.00
      2.345         |       | 2.34
      2.355         |       | 2.36
      1.5e2         |       | 150.00
      2.5E 001      |       | 25.00
      1E-9999999999 |       | 0.00
      1250          | 99V99 | 12.50
      12.5          | 99V99 | 12.50
      125E          | 99V9S | 125.50
      125}          | 99V9S | -125.00
      12:30         | 99:99 | 1230.00
      """)
  void readsNumbers(String text, String format, BigDecimal expected) {
    assertThat(parse(MONEY.withFormat(format), text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DATE      |              | 2024-01-31                | 2024-01-31
      DATE      |              | 24/01/31                  | 1924-01-31
      DATE      | YYMMDD       | 240131                    | 1924-01-31
      DATE      | YYMMDD       | 20240131                  | 2024-01-31
      DATE      | DD.MM.YY     | ' 29/02/2000 '            | 2000-02-29
      DATE      | DDMMMYYYY    | 05NOV2023                 | 2023-11-05
      DATE      | YYYYDDD      | 2024366                   | 2024-12-31
      DATE      | YYYY-MM      | 2024-05                   | 2024-05-01
      TIME      | HH:MIBT      | 12:30 am                  | 00:30
      TIME      |              | 23:59:59.9                | 23:59:59.900
      TIMESTAMP |              | 1969-12-31 23:59:59.999   | 1969-12-31T23:59:59.999
      TIMESTAMP |              | 2024-01-01 01:00:00+05:30 | 2023-12-31T19:30
      """)
  void readsDatesAndTimes(Kind kind, String format, String text, String expected) {
    assertThat(parse(type(kind, format), text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      INTEGER   |               | 12x                      | 2620
      INTEGER   |               | 1 2                      | 2620
      INTEGER   |               | -                        | 2620
      INTEGER   |               | -1-                      | 2620
      INTEGER   |               | $$1                      | 2620
      INTEGER   |               | 1.2.3                    | 2620
      INTEGER   |               | 1.234,5                  | 2620
      INTEGER   |               | 1E                       | 2620
      INTEGER   |               | ١٢                       | 2620
      INTEGER   |               | 2147483648               | 2616
      INTEGER   |               | 1E9999999999             | 2616
      BYTEINT   |               | -129                     | 2616
      BIGINT    |               | 9223372036854775808      | 2616
      BIGINT    |               | 18446744073709551617     | 2616
      DATE      |               | 31/01/2024               | 2665
      DATE      | YYYY-MM-DD    | 31/01/2024               | 2665
      DATE      | YYYY-MM-DD    | 24-01-31                 | 2665
      DATE      | YYYY-MM-DD    | 20240131                 | 2665
      DATE      |               | 2024-02-30               | 2665
      DATE      |               | 1900-02-29               | 2665
      DATE      |               | 0000-01-01               | 2665
      DATE      |               | 2024-1-31                | 2665
      DATE      |               | ''                       | 2665
      DATE      | MM-DD         | 01-31                    | 2665
      DATE      | EEEBYYYYMMDD  | Mon 20240309             | 2665
      TIME      |               | 24:00:00                 | 6758
      TIME      | HH:MIBT       | 13:00 PM                 | 6758
      TIMESTAMP |               | 2024-01-31               | 6760
      TIMESTAMP |               | 2024-01-31 10:00:00.1234 | 6760
      """)
  void refusesBadTextAndQuotesIt(Kind kind, String format, String text, int code) {
    assertThatThrownBy(() -> parse(type(kind, format), text))
        .hasFieldOrPropertyWithValue("code", ErrorCode.of(code))
        .hasMessageContaining("'" + text + "'");
  }

  @Test
  void integersTruncateAndReachTheirLimits() {
    assertThat(parse(DataType.of(Kind.BYTEINT), "-128.99")).isEqualTo(-128L);
    assertThat(parse(DataType.of(Kind.BIGINT), "-9223372036854775808")).isEqualTo(Long.MIN_VALUE);
    assertThat(parse(DataType.of(Kind.BIGINT), "9223372036854775807")).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void roundingCanOverflow() {
    assertThatThrownBy(() -> parse(MONEY, "99999.995"))
        .hasMessage("Numeric overflow: '99999.995' does not fit DECIMAL(7,2).");
  }

  @Test
  void messagesStayShortAndOnOneLine() {
    assertThatThrownBy(() -> parse(MONEY, "x\ny".repeat(20_000)))
        .message()
        .hasSizeLessThan(200)
        .hasLineCount(1);
  }

  private static DataType type(Kind kind, String format) {
    return DataType.of(kind, 0, kind == Kind.TIME || kind == Kind.TIMESTAMP ? 3 : 0)
        .withFormat(format);
  }

  private static Object parse(DataType type, String text) {
    byte[] padded = ("9" + text + "9").getBytes(UTF_8);
    return Scalars.fromLong(type, TextParser.of(type).parse(padded, 1, padded.length - 1));
  }
}
