package io.penstock.e2e.benchmark;

import io.penstock.e2e.harness.Deployment;
import io.penstock.e2e.harness.Node;
import io.penstock.e2e.harness.Session;
import io.penstock.e2e.harness.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A local node in a new home, loaded by {@code bin/fastload} from its start to its exit. */
final class Penstock implements Contender {
  static final int SMALL_ROWS = 1_000;

  private static final String TABLE = "tpch.lineitem";
  private static final String CREATE_TABLE =
      "CREATE TABLE %s (%s) UNIQUE PRIMARY INDEX (%s);"
          .formatted(
              TABLE,
              LineItemTable.COLUMNS.replace(" DATE ", " DATE FORMAT 'YYYY-MM-DD' "),
              LineItemTable.KEY);
  private static final Duration LONGEST_COMMAND = Duration.ofHours(2);

  private final Node node;
  private final String jvmOptions;
  private final Duration firstStart;
  private final Duration restart;

  Penstock(Path directory) throws IOException {
    Shell shell = Shell.at(directory).waiting(LONGEST_COMMAND);
    String amps = System.getenv("PENSTOCK_AMPS");
    this.jvmOptions =
        ("-Xmx2g " + Objects.requireNonNullElse(System.getenv("PENSTOCK_NODE_OPTS"), "")).strip();
    this.node = new Node(amps == null ? shell : shell.with("PENSTOCK_AMPS", amps), jvmOptions);
    // The first command builds whatever is missing, which is no part of a start.
    node.down();
    this.firstStart = node.up().elapsed();
    node.down();
    this.restart = node.up().elapsed();
    System.err.println(
        "The node is process " + node.address().pid() + " in " + node.home().directory());
    request("CREATE DATABASE tpch AS PERM = 1e12");
  }

  String jvmOptions() {
    return jvmOptions;
  }

  Duration firstStart() {
    return firstStart;
  }

  Duration restart() {
    return restart;
  }

  /** Times a script that creates the table and loads the input's first rows. */
  Duration loadSmall(Input input) throws IOException {
    Path file = node.shell().directory().resolve("small.tbl");
    try (Stream<String> lines = Files.lines(input.file())) {
      Files.write(file, lines.limit(SMALL_ROWS).toList());
    }
    Duration elapsed = node.shell().fastload(script(CREATE_TABLE, file)).succeeded().elapsed();
    long rows = Checksum.rows(Checksum.linesOf(checksum()));
    if (rows != SMALL_ROWS) {
      throw new IllegalStateException("The small script loaded " + rows + " rows");
    }
    drop();
    return elapsed;
  }

  @Override
  public String name() {
    return "Penstock";
  }

  @Override
  public List<Method> methods() {
    return List.of(
        new Method(
            "fastload", input -> node.shell().fastload(script("", input.file())).succeeded()));
  }

  @Override
  public void create(Input input) throws IOException {
    request(CREATE_TABLE);
  }

  @Override
  public List<List<@Nullable String>> checksum() throws IOException {
    return request(Checksum.query(TABLE));
  }

  @Override
  public void drop() throws IOException {
    request("DROP TABLE " + TABLE);
  }

  @Override
  public List<ProcessHandle> processes() throws IOException {
    return List.of(node.process());
  }

  @Override
  public void close() {
    node.close();
  }

  private List<List<@Nullable String>> request(String sql) throws IOException {
    try (Session session = node.logOn()) {
      return session.request(sql);
    }
  }

  private static String script(String preamble, Path file) {
    return """
        LOGON %1$s;
        %2$s
        SET RECORD VARTEXT "|";
        DEFINE %3$s FILE = "%4$s";
        BEGIN LOADING %5$s ERRORFILES %5$s_e1, %5$s_e2;
        INSERT INTO %5$s VALUES (%6$s);
        END LOADING;
        LOGOFF;
        """
        .formatted(
            Deployment.LOGON,
            preamble,
            LineItemTable.list(field -> field.name() + " (VARCHAR(" + field.width() + "))"),
            file,
            TABLE,
            LineItemTable.list(field -> ":" + field.name()));
  }
}
