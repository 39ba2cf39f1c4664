package io.penstock.sql.run;

import io.penstock.core.type.DataType;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Holds the best rows so far. Past its budget it passes them on, and the final sort decides. */
final class CandidatesStage implements Stage {
  private final long count;
  private final long budgetBytes;
  private final Stage next;
  private final RowOrder order;
  private final PriorityQueue<@Nullable Object[]> worstFirst;
  private long bytes;

  CandidatesStage(Step.Candidates step, List<DataType> input, Workspace workspace, Stage next) {
    this.next = next;
    count = step.count();
    budgetBytes = workspace.budgetBytes();
    order = new RowOrder(input, step.keys());
    worstFirst = new PriorityQueue<>((a, b) -> order.compare(b, a));
  }

  @Override
  public boolean accept(@Nullable Object[] row) {
    if (worstFirst.size() == count) {
      if (order.compare(row, worstFirst.element()) >= 0) {
        return true;
      }
      bytes -= Workspace.bytesOf(worstFirst.remove());
    }
    worstFirst.add(row.clone());
    bytes += Workspace.bytesOf(row);
    if (bytes > budgetBytes) {
      finish();
    }
    return true;
  }

  @Override
  public void finish() {
    worstFirst.forEach(next::accept);
    worstFirst.clear();
    bytes = 0;
  }
}
