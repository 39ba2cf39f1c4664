package io.penstock.e2e.benchmark;

import io.penstock.e2e.harness.Directories;
import io.penstock.e2e.harness.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/**
 * The {@code benchmark} command. The report goes to standard output, progress to standard error.
 */
public final class Benchmark {
  private static final int SMALL_ROUNDS = 5;

  private final Options options;
  private final List<Input> inputs;
  private final List<Contender> contenders;
  private final Referee referee;

  private Benchmark(Options options, List<Input> inputs, List<Contender> contenders, Path work) {
    this.options = options;
    this.inputs = inputs;
    this.contenders = contenders;
    this.referee = new Referee(contenders, Shell.at(work));
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    if (List.of(arguments).contains("--help")) {
      System.out.print(Options.USAGE);
      return;
    }
    Options options;
    try {
      options = Options.parse(List.of(arguments));
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
      return;
    }
    run(options);
  }

  private static void run(Options options) throws IOException, SQLException {
    List<Input> inputs = new ArrayList<>();
    for (Order order : options.orders()) {
      inputs.add(Input.of(options.data(), options.scale(), order));
    }
    Path work =
        Files.createTempDirectory(Files.createDirectories(options.work()), "penstock-benchmark-");
    // PostgreSQL may run as another user.
    Files.setPosixFilePermissions(work, PosixFilePermissions.fromString("rwx--x--x"));
    System.err.println("Working in " + work + ", which stays if the run fails");
    List<Contender> contenders = new ArrayList<>();
    try {
      for (Options.Product product : options.systems()) {
        contenders.add(
            start(
                product,
                Files.createDirectory(work.resolve(product.name().toLowerCase(Locale.ROOT)))));
      }
      new Benchmark(options, inputs, contenders, work).report();
    } finally {
      for (Contender contender : contenders) {
        contender.close();
      }
    }
    Directories.delete(work);
  }

  private static Contender start(Options.Product product, Path directory)
      throws IOException, SQLException {
    return switch (product) {
      case PENSTOCK -> new Penstock(directory);
      case DUCKDB -> new DuckDb(directory);
      case POSTGRESQL -> new Postgres(directory);
    };
  }

  private void report() throws IOException, SQLException {
    List<Entry> entries = race();
    System.out.printf(
        "TPC-H lineitem at scale %s (%s), %d rounds. %d %s cores, Java %s.%n%n%s",
        options.scale(),
        inputs.get(0).describe(),
        options.rounds(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        System.getProperty("java.version"),
        Entry.table(entries));
    for (Contender contender : contenders) {
      if (contender instanceof Penstock penstock) {
        reportNode(penstock);
      }
    }
  }

  private List<Entry> race() throws IOException, SQLException {
    List<Entry> entries = new ArrayList<>();
    for (Input input : inputs) {
      for (Contender contender : contenders) {
        entries.add(new Entry(contender, bestMethod(contender, input), input, new Timings()));
      }
    }
    List<Entry> turns = new ArrayList<>(entries);
    for (int round = 1; round <= options.rounds(); round++) {
      for (Entry entry : turns) {
        entry
            .timings()
            .add(referee.time("Round " + round, entry.contender(), entry.method(), entry.input()));
      }
      // No system always follows the same one.
      Collections.reverse(turns);
    }
    return entries;
  }

  /** Tries each method once, which also warms the system up. */
  private Contender.Method bestMethod(Contender contender, Input input)
      throws IOException, SQLException {
    TreeMap<Duration, Contender.Method> trials = new TreeMap<>();
    for (Contender.Method method : contender.methods()) {
      trials.put(referee.time("Trial", contender, method, input), method);
    }
    return trials.firstEntry().getValue();
  }

  private void reportNode(Penstock penstock) throws IOException, SQLException {
    Timings small = new Timings();
    for (int round = 0; round < SMALL_ROUNDS; round++) {
      referee.settle();
      small.add(penstock.loadSmall(inputs.get(0)));
    }
    System.out.printf("%n| Penstock with `%s` | Seconds |%n|---|--:|%n", penstock.jvmOptions());
    printRow("`penstock up` in a new home", Timings.of(penstock.firstStart()));
    printRow("`penstock up` after `down`", Timings.of(penstock.restart()));
    printRow("A script that creates a table and loads " + Penstock.SMALL_ROWS + " rows", small);
    if (options.largeScale() > 0) {
      Input large = Input.of(options.data(), options.largeScale(), inputs.get(0).order());
      Duration elapsed = referee.time("Large", penstock, penstock.methods().get(0), large);
      printRow(
          "Scale %s, %s (%s)"
              .formatted(options.largeScale(), large.order().label(), large.describe()),
          Timings.of(elapsed));
    }
  }

  private static void printRow(String what, Timings timings) {
    System.out.println("| " + what + " | " + timings + " |");
  }
}
