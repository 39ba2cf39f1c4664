package io.penstock.sql.function;

import io.penstock.core.type.DataType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function that SQL can call.
 *
 * @param parameters what each argument is converted to
 * @param required how many of the parameters must be given
 * @param typing gives the result's type from the converted arguments
 */
public record Definition(
    List<Parameter> parameters,
    int required,
    Function<List<Argument>, DataType> typing,
    Function<Signature, Body> body) {

  /** What a function takes. */
  public enum Parameter {
    ANY,
    TEXT,
    WHOLE_NUMBER,
    /** A date, time or timestamp. Anything else is read as a date. */
    DATE_TIME
  }

  /** An argument's type, and its value if that is known and not NULL. */
  public record Argument(DataType type, @Nullable Object constant) {}
}
