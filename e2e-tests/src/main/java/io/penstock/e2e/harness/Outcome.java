package io.penstock.e2e.harness;

import java.time.Duration;

/**
 * How a command ended.
 *
 * @param elapsed from just before the process started to its exit
 */
public record Outcome(int exitCode, String out, String err, Duration elapsed) {
  /** Returns this outcome if the command exited with 0, and fails with its output otherwise. */
  public Outcome succeeded() {
    return exitedWith(0);
  }

  public Outcome exitedWith(int expected) {
    if (exitCode != expected) {
      throw new IllegalStateException("Expected exit code " + expected + " but got " + this);
    }
    return this;
  }

  @Override
  public String toString() {
    return "exit code " + exitCode + "\n" + out + err;
  }
}
