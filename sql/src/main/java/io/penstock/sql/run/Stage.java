package io.penstock.sql.run;

import org.jspecify.annotations.Nullable;

/** A running step. One thread pushes rows into it, and it pushes rows on. */
public interface Stage {
  /** Takes a row, which the caller may then reuse. Returns false if it wants no more. */
  boolean accept(@Nullable Object[] row);

  /** Passes on the rows that it has held back. */
  default void finish() {}

  /** Releases what it holds, whether or not it finished. */
  default void close() {}
}
