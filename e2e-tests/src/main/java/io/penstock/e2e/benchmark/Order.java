package io.penstock.e2e.benchmark;

import java.util.Locale;

/** The order of an input's rows. */
enum Order {
  SHUFFLED,
  SORTED;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
