package io.penstock.amp.work;

import io.penstock.amp.vdisk.TableView;
import io.penstock.core.block.EntrySink;
import java.util.List;

/** An operation that reads one table and writes one run of it. */
abstract class ViewOperation implements Operation {
  private final long storage;
  private final TableView view;

  ViewOperation(long storage, TableView view) {
    this.storage = storage;
    this.view = view;
  }

  /** Writes the run, and returns the number of rows that it changes. */
  abstract long write(TableView rows, EntrySink run);

  @Override
  public final List<Long> outputs() {
    return List.of(storage);
  }

  @Override
  public final Counts run(List<? extends EntrySink> runs) {
    return Counts.of(write(view, runs.get(0)));
  }

  @Override
  public final void close() {
    view.close();
  }
}
