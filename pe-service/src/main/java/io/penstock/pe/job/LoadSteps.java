package io.penstock.pe.job;

import io.penstock.pe.commit.Transaction;
import io.penstock.pe.dictionary.JobEntry;
import io.penstock.pe.dictionary.TableEntry;
import io.penstock.platform.load.BlockSet;
import io.penstock.platform.load.InputPosition;
import io.penstock.schemas.ClashTables;
import io.penstock.schemas.LoadBlocks;
import io.penstock.schemas.OffsetRange;
import io.penstock.schemas.Target;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stages a job's blocks into tables. */
final class LoadSteps {
  private LoadSteps() {}

  /** Stages every row of the blocks, and returns how many there are. */
  static long append(Transaction transaction, TableEntry table, BlockSet blocks) {
    return stage(transaction, table, blocks, null).rows();
  }

  /** Stages phase 2. Without a primary index there are no duplicates to drop, and no clashes. */
  static Transaction.Staged apply(
      Transaction transaction,
      JobEntry job,
      TableEntry target,
      long errorStorage,
      long rejectStorage) {
    List<String> names = job.progress().inputs().stream().map(InputPosition::name).toList();
    ClashTables clashes =
        target.definition().hasPrimaryIndex()
            ? new ClashTables(errorStorage, rejectStorage, job.id(), names)
            : null;
    return stage(transaction, target, job.progress().rows(), clashes);
  }

  private static Transaction.Staged stage(
      Transaction transaction, TableEntry table, BlockSet blocks, @Nullable ClashTables clashes) {
    Target target = table.target();
    Map<Integer, LoadBlocks> steps = new TreeMap<>();
    blocks
        .shares()
        .forEach(
            (amp, share) -> {
              List<OffsetRange> offsets =
                  share.ranges().stream()
                      .map(range -> new OffsetRange(range.first(), range.end() - range.first()))
                      .toList();
              steps.put(amp, new LoadBlocks(target, offsets, share.rows(), share.bytes(), clashes));
            });
    return transaction.stage(steps);
  }
}
