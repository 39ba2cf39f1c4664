package io.penstock.e2e.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, reading files by itself. The input is split beforehand, one part for each core. */
final class Postgres implements Contender {
  private static final String ADD_KEY =
      "ALTER TABLE lineitem ADD PRIMARY KEY (" + LineItemTable.KEY + ")";

  private final Path directory;
  private final PostgresServer server;
  private final List<Jdbc> copiers = new ArrayList<>();
  private final Jdbc database;
  private final String version;
  private final Map<Input, List<Path>> parts = new HashMap<>();

  Postgres(Path directory) throws IOException, SQLException {
    this.directory = directory;
    this.server = new PostgresServer(directory);
    for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
      copiers.add(new Jdbc(server.url()));
    }
    this.database = copiers.get(0);
    this.version = database.version();
  }

  @Override
  public String name() {
    return "PostgreSQL " + version;
  }

  @Override
  public List<Method> methods() {
    return List.of(
        new Method(copiers.size() + " parallel COPYs, then key", this::copyInParallel),
        new Method("COPY FREEZE in one transaction, then key", this::copyWithoutLogging));
  }

  @Override
  public void create(Input input) throws IOException, SQLException {
    if (!parts.containsKey(input)) {
      parts.put(input, split(input));
    }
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
  public List<ProcessHandle> processes() throws IOException {
    return server.processes();
  }

  @Override
  public void close() throws SQLException {
    try (server) {
      for (Jdbc copier : copiers) {
        copier.close();
      }
    }
  }

  private List<Path> split(Input input) throws IOException {
    Path target = Files.createDirectory(directory.resolve(input.order().label()));
    long rows = input.rows();
    AtomicLong line = new AtomicLong();
    return Scatter.lines(
        input.file(),
        target,
        copiers.size(),
        () -> (int) (line.getAndIncrement() * copiers.size() / rows));
  }

  private void copyInParallel(Input input) throws SQLException {
    List<CompletableFuture<Void>> copies = new ArrayList<>();
    for (Path part : requireNonNull(parts.get(input))) {
      Jdbc copier = copiers.get(copies.size());
      Runnable copy =
          () -> {
            try {
              copier.execute(copy(part, ""));
            } catch (SQLException e) {
              throw new CompletionException(e);
            }
          };
      copies.add(CompletableFuture.runAsync(copy, task -> new Thread(task).start()));
    }
    copies.forEach(CompletableFuture::join);
    database.execute(ADD_KEY);
  }

  /** A table truncated in the same transaction skips the log, and is synced at the commit. */
  private void copyWithoutLogging(Input input) throws SQLException {
    database.execute("BEGIN", "TRUNCATE lineitem");
    for (Path part : requireNonNull(parts.get(input))) {
      database.execute(copy(part, ", FREEZE"));
    }
    database.execute(ADD_KEY, "COMMIT");
  }

  private static String copy(Path file, String moreOptions) {
    return "COPY lineitem FROM " + Jdbc.literal(file) + " (DELIMITER '|'" + moreOptions + ")";
  }
}
