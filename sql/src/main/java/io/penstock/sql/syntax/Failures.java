package io.penstock.sql.syntax;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;

/** The failures that both parsing and binding raise. */
public final class Failures {
  private Failures() {}

  public static PenstockException syntax(String explanation) {
    return new PenstockException(ErrorCode.SYNTAX_ERROR, "Syntax error: " + explanation + ".");
  }

  public static PenstockException notSupported(String construct) {
    return new PenstockException(ErrorCode.NOT_SUPPORTED, construct + " is not supported.");
  }
}
