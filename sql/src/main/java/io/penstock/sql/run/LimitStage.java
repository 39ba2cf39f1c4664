package io.penstock.sql.run;

import org.jspecify.annotations.Nullable;

/** Passes on the first rows. */
final class LimitStage implements Stage {
  private final Stage next;
  private long remaining;

  LimitStage(long count, Stage next) {
    this.next = next;
    remaining = count;
  }

  @Override
  public boolean accept(@Nullable Object[] row) {
    return remaining-- > 0 && next.accept(row) && remaining > 0;
  }
}
