package io.penstock.core.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.record.RecordFormat;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlainColumnsTest {
  private static final String NOISE = "0019 ..-+/:|Ex\u00e9\u4e16";

  private final long seed = Long.getLong("seed", System.nanoTime());
  private final Random random = new Random(seed);

  /** A column type, and how to make a field that suits it. */
  private record Shape(DataType type, Supplier<String> text) {}

  private final List<Shape> shapes =
      List.of(
          new Shape(DataType.of(Kind.BYTEINT), () -> digits(3)),
          new Shape(Load.INTEGER, () -> digits(10)),
          new Shape(DataType.of(Kind.BIGINT), () -> digits(19)),
          new Shape(Load.decimal(15, 2), () -> digits(9) + "." + digits(3)),
          new Shape(Load.decimal(6, 3).withFormat("999V999"), () -> digits(6)),
          new Shape(DataType.of(Kind.FLOAT), () -> digits(5)),
          new Shape(Load.DATE.withFormat("YYYY-MM-DD"), this::date),
          new Shape(Load.DATE, () -> date().substring(2)),
          new Shape(DataType.of(Kind.TIMESTAMP, 0, 3), () -> date() + " 23:59:01." + digits(3)),
          new Shape(Load.fixed(6), () -> digits(6) + " ".repeat(random.nextInt(3))),
          new Shape(Load.varchar(70).inUnicode(), () -> "a".repeat(random.nextInt(75))));

  @Test
  void plainAndDamagedRecordsLoadAsTheyDoWithoutShortcuts() {
    int rows = 0;
    for (int round = 0; round < 100; round++) {
      List<Shape> table =
          random.ints(1 + random.nextInt(8), 0, shapes.size()).mapToObj(shapes::get).toList();
      Load quick = Load.of(RecordFormat.Framing.VARTEXT);
      Load general = Load.of(RecordFormat.Framing.VARTEXT);
      quick.ansiDates = general.ansiDates = random.nextBoolean();
      for (Shape shape : table) {
        quick.map(Load.varchar(72), shape.type());
        // A field with a NULLIF has no shortcut, and this one never matches.
        general.map(Load.varchar(72), shape.type()).nullIf("never");
        if (random.nextBoolean()) {
          quick.notNull();
          general.notNull();
        }
      }
      String input =
          Stream.generate(() -> line(table)).limit(100).collect(Collectors.joining("\n"));

      assertThat(quick.run(input)).as("seed %d", seed).isEqualTo(general.run(input));
      assertThat(quick.rejects.stream().map(Reject::reason).toList())
          .as("seed %d", seed)
          .isEqualTo(general.rejects.stream().map(Reject::reason).toList());
      rows += quick.rows.size();
    }
    assertThat(rows).as("seed %d", seed).isGreaterThan(2000);
  }

  private String line(List<Shape> table) {
    return table.stream()
        .map(shape -> damaged(shape.text().get()))
        .collect(Collectors.joining("|"));
  }

  private String damaged(String text) {
    int at = random.nextInt(text.length() + 1);
    return switch (random.nextInt(20)) {
      case 0 -> "";
      case 1 -> text.substring(at);
      case 2, 3 ->
          text.substring(0, at) + NOISE.charAt(random.nextInt(NOISE.length())) + text.substring(at);
      default -> text;
    };
  }

  private String digits(int most) {
    return random
        .ints(1 + random.nextInt(most), 0, 10)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining());
  }

  private String date() {
    return "%04d-%02d-%02d"
        .formatted(random.nextInt(10_000), random.nextInt(14), random.nextInt(33));
  }
}
