package io.penstock.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.format.FixedDateTime;
import io.penstock.core.format.ValueFormat;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TextParserPropertyTest {
  private static final int ROUNDS = 2000;
  private static final String NOISE = "00112399 .-+/:,$Eé";

  private final long seed = Long.getLong("seed", System.nanoTime());
  private final Random random = new Random(seed);

  static Stream<DataType> ordinaryTypes() {
    return Stream.of(
        DataType.of(Kind.SMALLINT),
        DataType.of(Kind.INTEGER),
        DataType.of(Kind.BIGINT),
        DataType.of(Kind.DECIMAL, 15, 2),
        DataType.of(Kind.DECIMAL, 18, 0),
        DataType.of(Kind.DECIMAL, 18, 18),
        DataType.of(Kind.DECIMAL, 6, 3).withFormat("-999V999"),
        DataType.of(Kind.DATE).withFormat("YYYY-MM-DD"),
        DataType.of(Kind.DATE).withFormat("MMDDYYYY"),
        DataType.of(Kind.TIME, 0, 0),
        DataType.of(Kind.TIME, 0, 6),
        DataType.of(Kind.TIMESTAMP, 0, 0).withFormat("YYYYMMDDHHMISS"),
        DataType.of(Kind.TIMESTAMP, 0, 3),
        DataType.of(Kind.TIMESTAMP, 0, 6).withFormat("DD/MM/YYYYBHH.MI.SSDS(6)"));
  }

  static Stream<DataType> unusualTypes() {
    DataType money = DataType.of(Kind.DECIMAL, 7, 2);
    return Stream.of(
        money.withFormat("$$$,$$9.99-"),
        money.withFormat("+$ZZ,ZZZ.ZZ"),
        money.withFormat("9(5)V99S"),
        money.withFormat("-9.9(6)E-99"),
        money.withFormat("-99-9B99.99%"),
        DataType.of(Kind.DATE).withFormat("EEEE,BMMMMBDD,BYYYY"),
        DataType.of(Kind.DATE).withFormat("YYYYDDD"),
        DataType.of(Kind.TIME, 0, 2).withFormat("HHhMImSSsS(2)BT"),
        DataType.of(Kind.TIMESTAMP, 0, 6).withFormat("DDMMMYYYY:HHMISSS(6)"));
  }

  static Stream<DataType> typesWithShortYears() {
    return Stream.of(
        DataType.of(Kind.DATE),
        DataType.of(Kind.DATE).withFormat("YYMMDD"),
        DataType.of(Kind.DATE).withFormat("DDMMYY"),
        DataType.of(Kind.TIMESTAMP, 0, 2).withFormat("YYMMDDHHMISS.S(2)"),
        DataType.of(Kind.TIMESTAMP, 0, 2).withFormat("HH:MI:SSBDD-MM-YY"));
  }

  @ParameterizedTest
  @MethodSource({"ordinaryTypes", "unusualTypes"})
  void renderedValuesParseBack(DataType type) {
    TextParser parser = TextParser.of(type);
    ValueFormat format = ValueFormat.of(type);
    for (int round = 0; round < ROUNDS; round++) {
      long value = anyValue(type);
      String text = format.render(Scalars.fromLong(type, value));
      byte[] utf8 = text.getBytes(UTF_8);

      assertThat(parser.parseAny(utf8, 0, utf8.length))
          .as("'%s', seed %d", text, seed)
          .isEqualTo(value);
    }
  }

  @ParameterizedTest
  @MethodSource({"ordinaryTypes", "typesWithShortYears"})
  void theQuickPathTakesOrdinaryTextAndAgreesWithTheGeneralOneOnDamagedText(DataType type) {
    TextParser parser = TextParser.of(type);
    ValueFormat format =
        ValueFormat.of(type.withFormat(ValueFormat.phrase(type).replaceAll("Y+", "YYYY")));
    ValueFormat own = ValueFormat.of(type);
    int taken = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String text =
          (random.nextBoolean() ? format : own).render(Scalars.fromLong(type, anyValue(type)));
      taken += agreeOn(parser, text) ? 1 : 0;
      for (int damage = 0; damage < 3; damage++) {
        int at = random.nextInt(text.length() + 1);
        String inserted =
            random.nextInt(4) == 0
                ? ""
                : String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
        text =
            text.substring(0, at)
                + inserted
                + text.substring(Math.min(text.length(), at + random.nextInt(2)));
        agreeOn(parser, text);
      }
    }
    // The odd 29 February does not exist in 1900.
    assertThat(taken).as("seed %d", seed).isGreaterThan(ROUNDS * 99 / 100);
  }

  private boolean agreeOn(TextParser parser, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    long quick = parser.parseOrdinary(utf8, 0, utf8.length);
    byte[] amongOthers = ("7" + text + "1.345678").getBytes(UTF_8);
    assertThat(parser.parseOrdinary(amongOthers, 1, 1 + utf8.length))
        .as("'%s' among other text, seed %d", text, seed)
        .isEqualTo(quick);
    if (quick == FixedDateTime.UNUSUAL) {
      return false;
    }
    assertThat(parser.parseAny(utf8, 0, utf8.length))
        .as("'%s', seed %d", text, seed)
        .isEqualTo(quick);
    return true;
  }

  private long anyValue(DataType type) {
    long day =
        random.nextLong(
            LocalDate.of(1, 1, 1).toEpochDay(), LocalDate.of(10_000, 1, 1).toEpochDay());
    return switch (type.kind()) {
      case DATE -> day;
      case TIME -> anyTime(type);
      case TIMESTAMP -> day * 86_400_000_000L + anyTime(type);
      case DECIMAL -> anyNumber(BigInteger.TEN.pow(type.length()).longValueExact() - 1);
      default -> anyNumber(Numbers.max(type.kind()));
    };
  }

  private long anyNumber(long max) {
    return random.nextLong(-max, max) >> random.nextInt(Long.SIZE - Long.numberOfLeadingZeros(max));
  }

  private long anyTime(DataType type) {
    long unit = BigInteger.TEN.pow(6 - type.scale()).longValueExact();
    return random.nextLong(86_400_000_000L) / unit * unit;
  }
}
