package io.penstock.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.record.RecordFormat.Delimited;
import io.penstock.core.record.RecordFormat.Framing;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LayoutsTest {
  private static final RecordFormat BINARY = new RecordFormat(Framing.BINARY, null);
  private static final TableDefinition TABLE =
      TableDefinition.plain(
          new TableName("d", "t"),
          List.of(
              Column.of("a", DataType.of(Kind.CHAR, 10)),
              Column.of("b", DataType.of(Kind.VARCHAR, 10).inUnicode()),
              Column.of("c", DataType.of(Kind.DATE)),
              Column.of("d", DataType.of(Kind.TIME, 0, 3)),
              Column.of("e", DataType.of(Kind.BYTE, 4))),
          TableDefinition.Index.NONE);

  @Test
  void fieldsHaveTheirExportWidths() {
    assertThat(fields(BINARY, SessionCharset.DEFAULT, false))
        .isEqualTo("CHAR(10) VARCHAR(10) DATE CHAR(12) BYTE(4)");
    assertThat(fields(BINARY, SessionCharset.UTF8, true))
        .isEqualTo("CHAR(20) VARCHAR(30) CHAR(10) CHAR(12) BYTE(4)");
    assertThat(fields(BINARY, SessionCharset.UTF16, true))
        .isEqualTo("CHAR(20) VARCHAR(20) CHAR(20) CHAR(24) BYTE(4)");
  }

  @Test
  void delimitedFieldsAllVary() {
    assertThat(
            fields(
                new RecordFormat(Framing.VARTEXT, Delimited.by(",")),
                SessionCharset.DEFAULT,
                false))
        .isEqualTo("VARCHAR(10) VARCHAR(10) VARCHAR(100) VARCHAR(100) VARBYTE(4)");
  }

  private static String fields(RecordFormat format, SessionCharset charset, boolean ansiDates) {
    return Layouts.fieldsOf(TABLE, format, charset, ansiDates).stream()
        .map(field -> field.type().sql())
        .collect(Collectors.joining(" "));
  }
}
