package io.penstock.cli.terminal;

import java.nio.file.Path;
import java.util.Objects;

/** The checkout that the running command belongs to. */
public final class Installation {
  private Installation() {}

  /** Returns a file below the root, which the launcher names. */
  public static Path file(String name) {
    return Path.of(System.getProperty("penstock.root", "")).toAbsolutePath().resolve(name);
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
