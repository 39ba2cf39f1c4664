package io.penstock.cli.bteq;

import io.penstock.cli.script.Tokens;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;

/** Evaluates the test of an IF: comparisons of status values, joined by AND, OR and NOT. */
final class StatusTest {
  private static final int MAX_DEPTH = 100;

  private final Tokens tokens;
  private final Status status;

  private StatusTest(Tokens tokens, Status status) {
    this.tokens = tokens;
    this.status = status;
  }

  static boolean holds(Tokens tokens, Status status) {
    boolean holds = new StatusTest(tokens, status).any(0);
    tokens.expectEnd();
    return holds;
  }

  private boolean any(int depth) {
    boolean holds = all(depth);
    while (tokens.accept("OR")) {
      holds |= all(depth);
    }
    return holds;
  }

  private boolean all(int depth) {
    boolean holds = single(depth);
    while (tokens.accept("AND")) {
      holds &= single(depth);
    }
    return holds;
  }

  private boolean single(int depth) {
    if (depth > MAX_DEPTH) {
      throw new PenstockException(
          ErrorCode.LIMIT_EXCEEDED, "The test nests more than " + MAX_DEPTH + " deep.");
    }
    if (tokens.accept("NOT")) {
      return !single(depth + 1);
    }
    if (tokens.accept("(")) {
      boolean holds = any(depth + 1);
      tokens.expect(")");
      return holds;
    }
    long value = status.value(tokens);
    if (tokens.accept("<>", "!=", "~=", "^=", "NE")) {
      return value != number();
    } else if (tokens.accept("<=", "LE")) {
      return value <= number();
    } else if (tokens.accept(">=", "GE")) {
      return value >= number();
    } else if (tokens.accept("<", "LT")) {
      return value < number();
    } else if (tokens.accept(">", "GT")) {
      return value > number();
    } else if (tokens.accept("=", "EQ")) {
      return value == number();
    }
    throw tokens.expected("a comparison");
  }

  private long number() {
    return tokens.number("a number", 0, Long.MAX_VALUE);
  }
}
