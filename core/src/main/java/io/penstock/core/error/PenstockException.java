package io.penstock.core.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The one failure type. Its message names the cause and the place, and says what to do next. */
public final class PenstockException extends RuntimeException {
  private final ErrorCode code;

  public PenstockException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public PenstockException(ErrorCode code, String message, @Nullable Throwable cause) {
    // Bad values can come by the million, and their stack traces tell nobody anything.
    super(message, cause, true, code.category() != ErrorCode.Category.USER);
    this.code = code;
  }

  /** Finds the Penstock failure among the causes of {@code failure}, or reports an internal one. */
  public static PenstockException from(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof PenstockException known) {
        return known;
      }
    }
    return new PenstockException(ErrorCode.INTERNAL, "Internal error: " + failure, failure);
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
