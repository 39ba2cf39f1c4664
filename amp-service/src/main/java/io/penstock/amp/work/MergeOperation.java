package io.penstock.amp.work;

import io.penstock.amp.vdisk.TableView;
import io.penstock.amp.vdisk.Vdisk;
import io.penstock.core.block.EntrySink;

/** Rewrites several runs as one. */
public final class MergeOperation extends ViewOperation {
  private final boolean includesOldest;

  public MergeOperation(Vdisk.Merge merge) {
    super(merge.storage(), merge.inputs());
    includesOldest = merge.includesOldest();
  }

  @Override
  long write(TableView rows, EntrySink run) {
    run.addAll(includesOldest ? rows.rows() : rows.changes());
    return 0;
  }
}
