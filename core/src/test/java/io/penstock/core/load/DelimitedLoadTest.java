package io.penstock.core.load;

import static io.penstock.core.load.Load.INTEGER;
import static io.penstock.core.load.Load.varchar;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.core.error.PenstockException;
import io.penstock.core.record.RecordFormat.Delimited;
import io.penstock.core.record.RecordFormat.Framing;
import io.penstock.core.record.RecordFormat.Quoting;
import io.penstock.core.record.RecordFormat.Trim;
import io.penstock.core.record.RecordText;
import io.penstock.core.record.SessionCharset;
import io.penstock.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DelimitedLoadTest {
  private static final DataType TEXT = varchar(20).inUnicode();

  private static Load pairs(Delimited options) {
    return Load.of(options).map(varchar(8), TEXT).map(varchar(8), TEXT);
  }

  private static Load pairs() {
    return pairs(Delimited.by("|"));
  }

  private static Load pairs(Quoting quoting, Trim trim) {
    return pairs(new Delimited(",", quoting, "\"", "\"", trim, " ", false));
  }

  @Test
  void blankLinesAreNumberedButGiveNothing() {
    assertThat(pairs().run("\uFEFFa|b\r\n\r\n\n| \r\nc|"))
        .containsExactly("1 a|b", "4 ?| ", "5 c|?");
  }

  @Test
  void aRecordThatDoesNotFitIsSkippedWithItsText() {
    Load load = pairs();

    assertThat(load.run("a|b\na\na|b|c\na|b|\na|123456789\n"))
        .containsExactly(
            "1 a|b", "2 SKIPPED 10008 f1", "3 SKIPPED 10008", "4 a|b", "5 SKIPPED 10008 f1");
    assertThat(load.rejects.get(1).record()).asString(UTF_8).isEqualTo("a|b|c");
    assertThat(load.rejects.get(2).reason()).contains("'123456789'", "VARCHAR(8)");
  }

  @Test
  void extraFieldsAreIgnoredOnlyIfTheFirstRecordHasAsMany() {
    assertThat(pairs().run("a|b|c|d\ne|f|g|\ne|f|g|h|i\n"))
        .containsExactly("1 a|b", "2 e|f", "3 SKIPPED 10008");
    assertThat(pairs().run("a|b|\na|b|c|\n")).containsExactly("1 a|b", "2 SKIPPED 10008");
  }

  @Test
  void quotesProtectDelimiters() {
    assertThat(
            pairs(Quoting.OPTIONAL, Trim.NONE)
                .run("\"a,b\",\"c\"\"d\"\n\"\",5\"\n\"a,b\na,\"b\"c\n"))
        .containsExactly("1 a,b|c\"d", "2 ?|5\"", "3 SKIPPED 10008 f0", "4 SKIPPED 10008 f1");
    assertThat(pairs(Quoting.YES, Trim.NONE).run("\"a\",\n\"a\",b\n"))
        .containsExactly("1 a|?", "2 SKIPPED 10008 f1");
    assertThat(pairs(Quoting.NO, Trim.NONE).run("\"a,b\"")).containsExactly("1 \"a|b\"");
  }

  @Test
  void trimmingRemovesPadsOutsideQuotes() {
    assertThat(pairs(Quoting.NO, Trim.LEADING).run(" a , ")).containsExactly("1 a |?");
    assertThat(pairs(Quoting.NO, Trim.TRAILING).run(" a , ")).containsExactly("1  a|?");
    assertThat(pairs(Quoting.OPTIONAL, Trim.BOTH).run(" \" a\" ,          b "))
        .containsExactly("1  a|b");
  }

  @Test
  void withNoCharacterSetTextIsUtf8AndLimitsCountCharacters() {
    Load load = pairs();

    assertThat(load.run("éééééééé|数\nééééééééé|x"))
        .containsExactly("1 éééééééé|数", "2 SKIPPED 10008 f0");
    assertThat(load.run("a|café".getBytes(ISO_8859_1))).containsExactly("1 SKIPPED 10008 f1");
    assertThat(load.rejects.get(0).reason()).contains("'caf\\xE9'", "-c");
    assertThat(RecordText.of(load.layout(), load.rejects.get(0).record())).isEqualTo("a|caf\\xE9");
  }

  @Test
  void aNamedCharacterSetDecidesWhatBytesMean() {
    byte[] input = Load.hex("A4 7C 80");

    assertThat(pairs().charset(SessionCharset.ASCII).run(input)).containsExactly("1 ¤|\u0080");
    assertThat(pairs().charset(SessionCharset.LATIN1_0A).run(input)).containsExactly("1 ¤|\u0080");
    assertThat(pairs().charset(SessionCharset.LATIN9_0A).run(input)).containsExactly("1 €|\u0080");
    assertThat(pairs().charset(SessionCharset.LATIN1252_0A).run(input)).containsExactly("1 ¤|€");
    assertThat(pairs().charset(SessionCharset.UTF8).run(input))
        .containsExactly("1 ERROR_TABLE_1 6706 f0");
    assertThat(pairs().charset(SessionCharset.UTF8).run("ééééé|x"))
        .containsExactly("1 SKIPPED 10008 f0");
  }

  @Test
  void utf16IsReadInEitherByteOrder() {
    // These characters hold the bytes of a line feed and a delimiter, out of step.
    String text = "\uFEFFੁ一|籁一\r\n😀|b\nbad";
    Load load = pairs().charset(SessionCharset.UTF16);

    for (byte[] input : List.of(text.getBytes(UTF_16LE), text.getBytes(UTF_16BE))) {
      assertThat(load.run(input)).containsExactly("1 ੁ一|籁一", "2 😀|b", "3 SKIPPED 10008 f1");
      assertThat(RecordText.of(load.layout(), load.rejects.get(0).record())).isEqualTo("bad");
    }
  }

  @Test
  void fieldsSurviveAnyDelimiterAndQuoting() {
    List<String> letters = List.of("a", "}", "é", " ", "数", "\t", ">", "|");
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      String delimiter = List.of("|", "\t", "|~", "¦").get(seed % 4);
      boolean quoted = random.nextBoolean();
      Load load =
          Load.of(
              new Delimited(
                  delimiter, quoted ? Quoting.YES : Quoting.NO, "<", ">", Trim.NONE, " ", false));
      int width = 2 + random.nextInt(6);
      IntStream.range(0, width).forEach(i -> load.map(varchar(20), TEXT));
      List<Object[]> rows = new ArrayList<>();
      StringBuilder input = new StringBuilder();
      for (int row = 0; row < 5; row++) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < width; i++) {
          values.add(
              random
                  .ints(random.nextInt(12), 0, letters.size())
                  .mapToObj(letters::get)
                  .filter(letter -> quoted || !letter.equals(delimiter))
                  .collect(Collectors.joining()));
        }
        rows.add(values.stream().map(value -> value.isEmpty() ? null : value).toArray());
        input.append(
            values.stream()
                .map(value -> quoted ? "<" + value.replace(">", ">>") + ">" : value)
                .collect(Collectors.joining(delimiter, "", "\n")));
      }

      load.run(input.toString());

      assertThat(load.rows).as("seed %d", seed).containsExactlyElementsOf(rows);
    }
  }

  @Test
  void refusesALayoutThatDelimitedTextCannotHave() {
    assertThatThrownBy(Load.of(Framing.VARTEXT).map(INTEGER, INTEGER)::converter)
        .isInstanceOf(PenstockException.class)
        .hasMessageContainingAll("f0", "VARCHAR");
    assertThatThrownBy(pairs(Delimited.by(""))::converter).hasMessageContaining("delimiter");
    assertThatThrownBy(pairs(Delimited.by("数")).charset(SessionCharset.ASCII)::converter)
        .hasMessageContaining("ASCII");
  }
}
