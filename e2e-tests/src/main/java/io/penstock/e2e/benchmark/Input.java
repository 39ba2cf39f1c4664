package io.penstock.e2e.benchmark;

import io.penstock.e2e.harness.Directories;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A file of lineitem rows, delimited by {@code |}, and the checksum of a table that holds them. */
record Input(Order order, Path file, List<String> checksum) {
  private static final long SHUFFLE_SEED = 1;
  private static final long SHUFFLE_PART_BYTES = 64 << 20;

  /** Returns the input, after generating it unless the cache has it. Memory use is bounded. */
  static Input of(Path cache, double scale, Order order) throws IOException {
    Path directory = Files.createDirectories(cache.resolve("scale-" + scale));
    Path sorted = directory.resolve("sorted.tbl");
    Path shuffled = directory.resolve("shuffled.tbl");
    // It is written last, so it also marks the sorted file as whole.
    Path checksum = directory.resolve("checksum.txt");
    if (!Files.exists(checksum)) {
      System.err.println("Generating " + sorted);
      Files.write(checksum, generate(scale, sorted).lines());
    }
    if (order == Order.SHUFFLED && !Files.exists(shuffled)) {
      System.err.println("Generating " + shuffled);
      shuffle(sorted, shuffled);
    }
    return new Input(
        order, order == Order.SORTED ? sorted : shuffled, Files.readAllLines(checksum));
  }

  long rows() {
    return Checksum.rows(checksum);
  }

  String describe() throws IOException {
    return String.format(Locale.ROOT, "%,d rows, %,d MB", rows(), Files.size(file) / 1_000_000);
  }

  private static Checksum generate(double scale, Path file) throws IOException {
    Checksum checksum = new Checksum();
    try (Writer out = Files.newBufferedWriter(file)) {
      for (LineItem item : new LineItemGenerator(scale, 1, 1)) {
        checksum.add(item);
        String line = item.toLine();
        // PostgreSQL would take the delimiter that ends the line for one more field.
        out.write(line, 0, line.length() - 1);
        out.write('\n');
      }
    }
    return checksum;
  }

  /** Dealing lines to random parts and shuffling each part makes every order equally likely. */
  private static void shuffle(Path from, Path to) throws IOException {
    Random random = new Random(SHUFFLE_SEED);
    int parts = Math.toIntExact(Files.size(from) / SHUFFLE_PART_BYTES + 1);
    Path scratch = Directories.fresh(to.resolveSibling("shuffling"));
    Path whole = scratch.resolve("whole");
    for (Path part : Scatter.lines(from, scratch, parts, () -> random.nextInt(parts))) {
      List<String> lines = new ArrayList<>(Files.readAllLines(part));
      Collections.shuffle(lines, random);
      Files.write(whole, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      Files.delete(part);
    }
    Files.move(whole, to);
    Files.delete(scratch);
  }
}
