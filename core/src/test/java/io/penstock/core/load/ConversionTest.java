package io.penstock.core.load;

import static io.penstock.core.load.Load.DATE;
import static io.penstock.core.load.Load.INTEGER;
import static io.penstock.core.load.Load.decimal;
import static io.penstock.core.load.Load.fixed;
import static io.penstock.core.load.Load.varchar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.core.catalog.Column;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.record.RecordFormat.Framing;
import io.penstock.core.row.RowCodec;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConversionTest {
  private static Load into(DataType column, DataType... casts) {
    return Load.of(Framing.VARTEXT).map(varchar(40), column, casts);
  }

  @Test
  void aLineOfSpacesIsBlankOnlyWhereItCannotBeARecord() {
    assertThat(into(INTEGER).map(varchar(3), varchar(3)).run("1|a\n  \r\n3| \n "))
        .containsExactly("1 1|a", "3 3| ");
    assertThat(into(varchar(3)).run("a\n  \n")).containsExactly("1 a", "2   ");
  }

  @Test
  void castTrimsANumberThatBecomesTextAndTheAttributeFormDoesNot() {
    Load load = into(varchar(20), INTEGER, varchar(11));
    assertThat(load.run("42")).containsExactly("1          42");

    load.sources.set(
        0,
        new LoadPlan.ColumnSource(
            0,
            List.of(
                LoadPlan.Conversion.implicit(INTEGER), new LoadPlan.Conversion(varchar(11), true)),
            null));
    assertThat(load.run("42")).containsExactly("1 42");
  }

  @Test
  void aDateCastWithNoFormatReadsWithTheColumns() {
    assertThat(into(DATE.withFormat("DD/MM/YY"), DATE).run("05/03/24"))
        .containsExactly("1 1924-03-05");
  }

  @Test
  void badValuesGoToTheFirstErrorTableWithLoadCodes() {
    Load load =
        into(INTEGER)
            .notNull()
            .map(varchar(12), decimal(4, 2))
            .map(varchar(12), DATE.withFormat("YYYY-MM-DD"))
            .map(varchar(20), DataType.of(Kind.TIMESTAMP))
            .map(varchar(12), varchar(3));

    assertThat(
            load.run(
                """
                1|1.5|2024-02-29|2024-01-02 03:04:05|é
                12x||||
                3|100|||
                4||2023-02-29||
                ||||
                6|||noon|
                7||||数
                """))
        .containsExactly(
            "1 1|1.50|2024-02-29|2024-01-02T03:04:05|é",
            "2 ERROR_TABLE_1 2679 f0",
            "3 ERROR_TABLE_1 2683 f1",
            "4 ERROR_TABLE_1 2665 f2",
            "5 ERROR_TABLE_1 2689 f0",
            "6 ERROR_TABLE_1 6760 f3",
            "7 ERROR_TABLE_1 6706 f4");
    assertThat(load.rejects.get(0).reason()).contains("'12x'");
    assertThat(load.rejects.get(3).reason()).contains("c0", "NOT NULL", "empty");
  }

  @Test
  void aCutValueGivesItsRowAndAReject() {
    Load load = into(varchar(3));

    assertThat(load.run("abcd\nabc  \néèêë"))
        .containsExactly("1 abc", "1 CUT 10010 f0", "2 abc", "3 éèê", "3 CUT 10010 f0");
    assertThat(load.rejects.get(0).reason()).contains("'abcd'", "VARCHAR(3)");
    assertThat(into(fixed(3).withCasing(DataType.Casing.UPPERCASE)).run("é\nabcd\nabc "))
        .containsExactly("1 É  ", "2 ABC", "2 CUT 10010 f0", "3 ABC");
    assertThat(
            Load.of(Framing.VARTEXT)
                .map(DataType.of(Kind.VARBYTE, 4), DataType.of(Kind.BYTE, 2))
                .run("a\nabc"))
        .containsExactly("1 6100", "2 6162", "2 CUT 10010 f0");
  }

  @Test
  void aCastCutsOnPurpose() {
    assertThat(into(varchar(9), fixed(2)).run("abcd")).containsExactly("1 ab");
  }

  @Test
  void textIsReadWithTheFormatOfTheCastOrElseOfTheColumn() {
    DataType column = DATE.withFormat("MM/DD/YYYY");
    DataType dayFirst = DATE.withFormat("DD/MM/YYYY");

    assertThat(into(column).run("03/04/2024")).containsExactly("1 2024-03-04");
    assertThat(into(column, DATE).run("03/04/2024")).containsExactly("1 2024-03-04");
    assertThat(into(column, dayFirst).run("03/04/2024")).containsExactly("1 2024-04-03");
    assertThat(into(column, varchar(40).withFormat("DD/MM/YYYY")).run("03/04/2024"))
        .containsExactly("1 2024-04-03");
    assertThat(into(INTEGER, dayFirst).run("03/04/2024")).containsExactly("1 1240403");
    assertThat(into(decimal(20, 1), decimal(5, 2)).run("1.26\n1000"))
        .containsExactly("1 1.3", "2 ERROR_TABLE_1 2683 f0");
  }

  @Test
  void ansiDatesAcceptIsoTextUnderAnyFormat() {
    Load load = into(DATE.withFormat("DD/MM/YYYY"));
    String input = "2024-03-04\n03/04/2024";

    assertThat(load.run(input)).containsExactly("1 ERROR_TABLE_1 2665 f0", "2 2024-04-03");
    load.ansiDates = true;
    assertThat(load.run(input)).containsExactly("1 2024-03-04", "2 2024-04-03");
  }

  @Test
  void nullIfIgnoresTrailingBlanksButNotCase() {
    assertThat(into(varchar(4)).nullIf("NA").run("NA  \nna\n NA"))
        .containsExactly("1 ?", "2 na", "3  NA");
    assertThat(into(INTEGER).nullIf("–").run("–\n1")).containsExactly("1 ?", "2 1");
  }

  @Test
  void constantsFillTheirColumns() {
    Load load = into(INTEGER);
    Column origin = Column.of("origin", fixed(3));
    byte[] constant = new RowCodec(List.of(origin)).encode(new Object[] {"CSV"});
    load.columns.add(origin);
    load.sources.add(new LoadPlan.ColumnSource(-1, List.of(), HexFormat.of().formatHex(constant)));

    assertThat(load.run("1")).containsExactly("1 1|CSV");
  }

  @Test
  void rulesPlaceARowOrRejectIt() {
    Load load = into(varchar(2));
    load.rules =
        (row, offset, length) -> {
          if (row[offset + length - 1] == 'x') {
            throw new PenstockException(ErrorCode.CHECK_VIOLATED, "Check violated.");
          }
          return 7;
        };

    assertThat(load.run("a\nxxx")).containsExactly("1 a", "2 ERROR_TABLE_1 5317");
    assertThat(load.lastPartition).isEqualTo(7);
  }

  @Test
  void refusesAConversionThatCanNeverSucceed() {
    assertThatThrownBy(into(DataType.of(Kind.BYTE, 2))::converter)
        .isInstanceOf(PenstockException.class)
        .hasMessageContainingAll("f0", "c0", "VARCHAR(40)", "BYTE(2)");
    assertThatThrownBy(Load.of(Framing.BINARY).map(INTEGER, INTEGER).nullIf("NA")::converter)
        .hasMessageContainingAll("NULLIF", "'NA'", "f0");
  }
}
