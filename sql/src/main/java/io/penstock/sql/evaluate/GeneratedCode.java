package io.penstock.sql.evaluate;

import io.penstock.sql.function.Body;
import org.jspecify.annotations.Nullable;

/** The base of generated classes. It is public because they live in another class loader. */
public abstract class GeneratedCode {
  /** The functions that the code calls. They are set once, before the instance is shared. */
  protected Body[] bodies = new Body[0];

  /** Evaluates each term that was compiled into its own position of {@code results}. */
  public abstract void evaluate(@Nullable Object[] row, @Nullable Object[] results);
}
