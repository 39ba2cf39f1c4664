package io.penstock.core.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.load.LoadPlan.ColumnSource;
import io.penstock.core.record.Layout;
import io.penstock.core.record.Layout.Field;
import io.penstock.core.record.Layouts;
import io.penstock.core.record.RecordFormat;
import io.penstock.core.record.RecordFormat.Delimited;
import io.penstock.core.record.RecordFormat.Framing;
import io.penstock.core.record.RecordSplitter;
import io.penstock.core.record.Records;
import io.penstock.core.record.SessionCharset;
import io.penstock.core.row.RowCodec;
import io.penstock.core.row.RowHash;
import io.penstock.core.row.RowRules;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A load under test: its settings, and what became of its records. */
final class Load implements LoadSink {
  static final DataType INTEGER = DataType.of(Kind.INTEGER);
  static final DataType DATE = DataType.of(Kind.DATE);

  final List<Field> fields = new ArrayList<>();
  final List<Column> columns = new ArrayList<>();
  final List<ColumnSource> sources = new ArrayList<>();
  final List<Object[]> rows = new ArrayList<>();
  final List<Reject> rejects = new ArrayList<>();

  /** Each call of the sink in short, such as {@code 1 a|?} or {@code 2 CUT 10010 f0}. */
  final List<String> outcomes = new ArrayList<>();

  SessionCharset charset = SessionCharset.DEFAULT;
  boolean indicators;
  boolean ansiDates;
  RowRules rules;
  int lastPartition;
  String fault;

  private final RecordFormat format;

  private Load(RecordFormat format) {
    this.format = format;
  }

  static Load of(Framing framing) {
    return new Load(
        new RecordFormat(framing, framing == Framing.VARTEXT ? Delimited.by("|") : null));
  }

  static Load of(Delimited options) {
    return new Load(new RecordFormat(Framing.VARTEXT, options));
  }

  static DataType varchar(int length) {
    return DataType.of(Kind.VARCHAR, length);
  }

  static DataType fixed(int length) {
    return DataType.of(Kind.CHAR, length);
  }

  static DataType decimal(int digits, int scale) {
    return DataType.of(Kind.DECIMAL, digits, scale);
  }

  static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** Adds a field and the column that it loads. */
  Load map(DataType field, DataType column, DataType... casts) {
    sources.add(
        new ColumnSource(
            fields.size(), Stream.of(casts).map(LoadPlan.Conversion::implicit).toList(), null));
    fields.add(new Field("f" + fields.size(), field, null));
    columns.add(Column.of("c" + columns.size(), column));
    return this;
  }

  Load nullIf(String value) {
    Field last = fields.remove(fields.size() - 1);
    fields.add(new Field(last.name(), last.type(), value));
    return this;
  }

  Load notNull() {
    Column last = columns.remove(columns.size() - 1);
    columns.add(new Column(last.name(), last.type(), false, null, null, null));
    return this;
  }

  Load charset(SessionCharset session) {
    charset = session;
    return this;
  }

  /** Takes the layout from the columns, as {@code INSERT t.*} does. */
  Load wholeTable(List<DataType> types) {
    types.forEach(type -> map(type, type));
    fields.clear();
    fields.addAll(Layouts.fieldsOf(table(), format, charset, ansiDates));
    return this;
  }

  TableDefinition table() {
    return TableDefinition.plain(
        new TableName("d", "t"), columns, new TableDefinition.Index(null, true, List.of(0)));
  }

  Layout layout() {
    return new Layout(format, charset, indicators, ansiDates, fields);
  }

  RecordConverter converter() {
    return new RecordConverter(new LoadPlan(table(), layout(), sources), rules);
  }

  List<String> run(String input) {
    return run(input.getBytes(UTF_8));
  }

  List<String> run(byte[] input) {
    rows.clear();
    rejects.clear();
    outcomes.clear();
    RecordConverter converter = converter();
    Records records = new RecordSplitter(layout()).split(input, 0, input.length, true);
    if (records.count() > 0) {
      converter.allowFields(converter.fieldCount(records, 0));
    }
    converter.convert(records, 0, records.count(), 1, this);
    fault = records.fault();
    return outcomes;
  }

  @Override
  public void row(long number, int partition, int rowHash, byte[] row, int offset, int length) {
    RowCodec codec = new RowCodec(columns);
    Object[] values = codec.decode(row, offset);
    assertThat(codec.encode(values)).isEqualTo(Arrays.copyOfRange(row, offset, offset + length));
    assertThat(rowHash).isEqualTo(new RowHash(table()).ofValues(Arrays.asList(values[0])));
    lastPartition = partition;
    rows.add(values);
    outcomes.add(
        number + " " + Arrays.stream(values).map(Load::show).collect(Collectors.joining("|")));
  }

  @Override
  public void reject(Reject reject) {
    rejects.add(reject);
    outcomes.add(
        "%d %s %d %s"
            .formatted(reject.recordNumber(), reject.fate(), reject.code().number(), reject.field())
            .strip());
  }

  static String show(Object value) {
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value instanceof BigDecimal number
        ? number.toPlainString()
        : Objects.toString(value, "?");
  }
}
