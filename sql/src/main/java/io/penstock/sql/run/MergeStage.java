package io.penstock.sql.run;

import io.penstock.core.type.DataType;
import io.penstock.core.value.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts partial aggregates by group and by DISTINCT value, and folds each group as it passes. */
final class MergeStage implements Stage {
  private final int keyCount;
  private final List<Step.Measure> measures;
  private final Measures folder;
  private final List<Comparator<@Nullable Object>> comparators;
  private final RowOrder groupOrder;
  private final SortStage sort;
  private final Stage next;

  /** The last value of each DISTINCT measure in this group. Its repeats follow it directly. */
  private final @Nullable Object[] lastValues;

  private @Nullable Object @Nullable [] group;

  MergeStage(Step.Merge step, List<DataType> input, Workspace workspace, Stage next) {
    this.next = next;
    keyCount = step.keyCount();
    measures = step.measures();
    folder = new Measures(keyCount, measures);
    comparators = input.stream().skip(keyCount).map(Values::comparator).toList();
    lastValues = new Object[measures.size()];
    List<Integer> columns =
        IntStream.range(0, input.size())
            .filter(column -> column < keyCount || measures.get(column - keyCount).distinct())
            .boxed()
            .toList();
    groupOrder = new RowOrder(input, SortStage.ascending(columns.subList(0, keyCount)));
    sort = SortStage.grouping(input, columns, workspace, this::fold);
  }

  @Override
  public boolean accept(@Nullable Object[] row) {
    return sort.accept(row);
  }

  private boolean fold(@Nullable Object[] row) {
    @Nullable Object[] current = group;
    if (current == null || groupOrder.compare(current, row) != 0) {
      group = null;
      if (current != null && !next.accept(current)) {
        return false;
      }
      current = start(row);
    }
    for (int i = 0; i < measures.size(); i++) {
      Object value = row[keyCount + i];
      if (value == null) {
        continue;
      }
      if (!measures.get(i).distinct()) {
        folder.addPartial(current, i, value);
      } else if (comparators.get(i).compare(value, lastValues[i]) != 0) {
        folder.addValue(current, i, value);
        lastValues[i] = value;
      }
    }
    return true;
  }

  private @Nullable Object[] start(@Nullable Object[] keys) {
    @Nullable Object[] started = Arrays.copyOf(keys, keyCount + measures.size());
    for (int i = 0; i < measures.size(); i++) {
      started[keyCount + i] = measures.get(i).aggregate().empty();
    }
    Arrays.fill(lastValues, null);
    group = started;
    return started;
  }

  @Override
  public void finish() {
    if (keyCount == 0) {
      // Without GROUP BY there is a result even if there are no rows.
      start(new Object[0]);
    }
    sort.finish();
    if (group != null) {
      next.accept(group);
    }
  }

  @Override
  public void close() {
    sort.close();
  }
}
