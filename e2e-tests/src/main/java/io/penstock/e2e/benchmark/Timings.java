package io.penstock.e2e.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Repeated timings of one thing, in seconds. */
final class Timings {
  private final List<Double> sorted = new ArrayList<>();

  static Timings of(Duration only) {
    Timings timings = new Timings();
    timings.add(only);
    return timings;
  }

  void add(Duration elapsed) {
    sorted.add(elapsed.toNanos() / 1e9);
    Collections.sort(sorted);
  }

  double median() {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** Returns the median, and the range if there is more than one timing. */
  @Override
  public String toString() {
    String format = sorted.size() == 1 ? "%.2f" : "%.2f (%.2f to %.2f)";
    return String.format(
        Locale.ROOT, format, median(), sorted.get(0), sorted.get(sorted.size() - 1));
  }
}
