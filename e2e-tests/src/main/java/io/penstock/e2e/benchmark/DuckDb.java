package io.penstock.e2e.benchmark;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB in this process, on disk. The clock stops at the commit, without waiting for a checkpoint.
 */
final class DuckDb implements Contender {
  private static final String ADD_KEY =
      "ALTER TABLE lineitem ADD PRIMARY KEY (" + LineItemTable.KEY + ")";
  private static final String ANY_ORDER = "SET preserve_insertion_order = false";
  private static final String FILE_ORDER = "SET preserve_insertion_order = true";

  private final Jdbc database;
  private final String version;

  DuckDb(Path directory) throws SQLException {
    this.database = new Jdbc("jdbc:duckdb:" + directory.resolve("tpch.duckdb"));
    this.version = database.version();
    database.execute("SET autoinstall_known_extensions = false");
  }

  @Override
  public String name() {
    return "DuckDB " + version;
  }

  @Override
  public List<Method> methods() {
    return List.of(
        new Method(
            "key, then insert in any order",
            input -> database.execute(ANY_ORDER, ADD_KEY, insert(input))),
        new Method(
            "key, then insert in key order",
            input ->
                database.execute(
                    FILE_ORDER, ADD_KEY, insert(input) + " ORDER BY " + LineItemTable.KEY)),
        new Method(
            "insert in any order, then key",
            input -> database.execute(ANY_ORDER, insert(input), ADD_KEY)),
        new Method(
            "insert in file order, then key",
            input -> database.execute(FILE_ORDER, insert(input), ADD_KEY)));
  }

  @Override
  public void create(Input input) throws SQLException {
    database.execute("CREATE TABLE lineitem (" + LineItemTable.COLUMNS + ")");
  }

  @Override
  public List<List<@Nullable String>> checksum() throws SQLException {
    return database.query(Checksum.query("lineitem"));
  }

  @Override
  public void drop() throws SQLException {
    database.execute("DROP TABLE lineitem", "CHECKPOINT");
  }

  @Override
  public List<ProcessHandle> processes() {
    return List.of(ProcessHandle.current());
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }

  private static String insert(Input input) {
    return "INSERT INTO lineitem FROM read_csv(%s, delim = '|', header = false, quote = '', escape = '', auto_detect = false, columns = {%s})"
        .formatted(
            Jdbc.literal(input.file()),
            LineItemTable.list(field -> field.name() + ": '" + field.type() + "'"));
  }
}
