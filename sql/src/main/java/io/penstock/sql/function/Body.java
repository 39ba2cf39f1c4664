package io.penstock.sql.function;

import org.jspecify.annotations.Nullable;

/** Computes a function's value. No argument is NULL. Threads share an instance. */
public interface Body {
  @Nullable Object apply(Object[] arguments);
}
