package io.penstock.cli.terminal;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;

/** The exit codes that Teradata's utilities and {@code penstock} share. */
public final class ExitCode {
  public static final int CLEAN = 0;
  public static final int WARNING = 4;
  public static final int USER_ERROR = 8;
  public static final int FAILURE = 12;

  private ExitCode() {}

  public static int of(PenstockException failure) {
    return failure.code().category() == ErrorCode.Category.USER ? USER_ERROR : FAILURE;
  }
}
