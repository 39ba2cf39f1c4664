package io.penstock.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.format.ValueFormat;
import io.penstock.core.row.RowHash;
import io.penstock.sql.run.Workspace;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs statements from end to end, with each table's rows dealt out to three lists. */
final class MemoryDatabase {
  static final LocalDateTime NOW = LocalDateTime.parse("2024-03-09T10:11:12.345678901");
  private static final int AMPS = 3;

  private final Map<TableName, TableDefinition> tables = new HashMap<>();
  private final Map<TableName, List<MemoryRows>> rows = new HashMap<>();
  private final Workspace workspace;
  private boolean ansiDates;
  private int inserted;

  MemoryDatabase(Path spillDirectory) {
    this(spillDirectory, 1 << 20);
  }

  MemoryDatabase(Path spillDirectory, long budgetBytes) {
    workspace = new Workspace(budgetBytes, spillDirectory);
  }

  BindContext context() {
    return new BindContext("ann", "db", ansiDates, NOW, this::require);
  }

  private TableDefinition require(TableName name) {
    if (!tables.containsKey(name)) {
      throw new PenstockException(ErrorCode.NO_SUCH_OBJECT, name + " does not exist.");
    }
    return tables.get(name);
  }

  Statement bind(String sql) {
    return Sql.bind(Sql.parse(sql).get(0), context());
  }

  TableDefinition create(String sql) {
    run(sql);
    return ((Statement.CreateTable) bind(sql)).table();
  }

  Query query(String sql) {
    return ((Statement.Select) bind(sql)).query();
  }

  /** Returns the rows of every SELECT, as formatted and trimmed values with bars between them. */
  List<String> run(String request) {
    List<String> lines = new ArrayList<>();
    for (ParsedStatement parsed : Sql.parse(request)) {
      Statement statement = Sql.bind(parsed, context());
      if (statement instanceof Statement.CreateTable create) {
        tables.put(create.table().name(), create.table());
        rows.put(create.table().name(), Stream.generate(MemoryRows::new).limit(AMPS).toList());
      } else if (statement instanceof Statement.SetDateForm set) {
        ansiDates = set.ansiDates();
      } else if (statement instanceof Statement.Insert insert) {
        store(insert.table(), insert.row());
      } else if (statement instanceof Statement.Delete delete) {
        delete(delete);
      } else if (statement instanceof Statement.Select select) {
        select((PlannedQuery) select.query(), lines);
      }
    }
    return lines;
  }

  void store(TableDefinition table, byte[] row) {
    rows.get(table.name()).get(inserted++ % AMPS).accept(row, 0, row.length);
  }

  private void delete(Statement.Delete delete) {
    ScanPlan where = delete.where();
    RowFilter filter =
        where == null
            ? (row, offset, length) -> true
            : ScanProgram.of(where.table(), where.program()).filter();
    for (MemoryRows amp : rows.get(delete.table().name())) {
      amp.rows().removeIf(row -> filter.test(row, 0, row.length));
    }
  }

  /** Returns what each AMP sends. It sees only rows with the plan's hash, if there is one. */
  List<MemoryRows> scan(ScanPlan scan) {
    List<MemoryRows> parts = new ArrayList<>();
    var hash = new RowHash(scan.table());
    for (MemoryRows amp : rows.get(scan.table().name())) {
      var visible = new MemoryRows();
      amp.rows().stream()
          .filter(row -> scan.rowHash() == null || scan.rowHash() == hash.of(row, 0))
          .forEach(visible.rows()::add);
      var part = new MemoryRows();
      ScanProgram.of(scan.table(), scan.program()).run(visible.cursor(), part, workspace);
      parts.add(part);
    }
    return parts;
  }

  private void select(PlannedQuery query, List<String> lines) {
    List<MemoryRows> parts = query.scan() == null ? List.of() : scan(query.scan());
    List<ValueFormat> formats =
        query.columns().stream().map(c -> ValueFormat.of(c.type())).toList();
    query.finish(
        parts.stream().map(MemoryRows::cursor).toList(),
        workspace,
        row ->
            lines.add(
                IntStream.range(0, row.length)
                    .mapToObj(i -> row[i] == null ? "?" : formats.get(i).render(row[i]).strip())
                    .collect(Collectors.joining("|"))));
  }

  void assertFails(String request, ErrorCode code, String message) {
    assertFails(() -> run(request), code, message);
  }

  static void assertFails(Runnable work, ErrorCode code, String message) {
    assertThatThrownBy(work::run)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(PenstockException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
