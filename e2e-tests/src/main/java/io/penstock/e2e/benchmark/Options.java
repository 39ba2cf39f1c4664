package io.penstock.e2e.benchmark;

import static java.util.Objects.requireNonNull;

import io.penstock.e2e.harness.Checkout;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The command line.
 *
 * @param largeScale the scale of one more load into Penstock alone, or 0 for none
 * @param data where generated inputs are kept between runs
 * @param work where the systems keep their files during the run
 */
record Options(
    Set<Product> systems,
    Set<Order> orders,
    int rounds,
    double scale,
    double largeScale,
    Path data,
    Path work) {
  static final String USAGE =
      """
      Usage: benchmark [options]
        --systems LIST  any of penstock,duckdb,postgresql (default: all)
        --orders LIST   any of shuffled,sorted (default: both)
        --rounds N      timed loads of each system and order (default: 3)
        --scale X       TPC-H scale factor; 1 is 6,001,215 rows (default: 1)
        --large X       also load this scale once into Penstock, such as 10
        --data DIR      keeps generated inputs (default: e2e-tests/target/tpch)
        --work DIR      holds the databases during the run (default: /var/tmp)
      PENSTOCK_NODE_OPTS adds JVM flags to the node's -Xmx2g, and PENSTOCK_AMPS sets its AMPs.
      """;

  /** A system that can be timed. */
  enum Product {
    PENSTOCK,
    DUCKDB,
    POSTGRESQL
  }

  static Options parse(List<String> arguments) {
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "--systems", "penstock,duckdb,postgresql",
                "--orders", "shuffled,sorted",
                "--rounds", "3",
                "--scale", "1",
                "--large", "0",
                "--data", Checkout.file("e2e-tests/target/tpch").toString(),
                // Unlike /tmp it is on a disk, and unlike a checkout the postgres user can reach
                // it.
                "--work", "/var/tmp"));
    for (int i = 0; i < arguments.size(); i += 2) {
      String name = arguments.get(i);
      check(values.containsKey(name), "Unknown option " + name);
      check(i + 1 < arguments.size(), name + " needs a value");
      values.put(name, arguments.get(i + 1));
    }
    UnaryOperator<String> value = name -> requireNonNull(values.get(name));
    return new Options(
        names(Product.class, value.apply("--systems")),
        names(Order.class, value.apply("--orders")),
        Integer.parseInt(value.apply("--rounds")),
        Double.parseDouble(value.apply("--scale")),
        Double.parseDouble(value.apply("--large")),
        Path.of(value.apply("--data")).toAbsolutePath(),
        Path.of(value.apply("--work")).toAbsolutePath());
  }

  Options {
    check(rounds >= 1, "--rounds must be at least 1");
    check(scale >= 0.001, "--scale must be at least 0.001");
    check(
        largeScale == 0 || (largeScale >= scale && systems.contains(Product.PENSTOCK)),
        "--large needs penstock among the systems, and a scale no smaller than --scale");
  }

  private static <E extends Enum<E>> Set<E> names(Class<E> type, String list) {
    Set<E> chosen = EnumSet.noneOf(type);
    for (String name : list.split(",", -1)) {
      chosen.add(
          Stream.of(type.getEnumConstants())
              .filter(constant -> constant.name().equalsIgnoreCase(name))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("Unknown name " + name)));
    }
    return chosen;
  }

  private static void check(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
