package io.penstock.api;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;

/** The body of every error response. */
public record Failure(int code, String message) {
  public static Failure of(PenstockException failure) {
    return new Failure(failure.code().number(), failure.getMessage());
  }

  public PenstockException toException() {
    return new PenstockException(ErrorCode.of(code), message);
  }
}
