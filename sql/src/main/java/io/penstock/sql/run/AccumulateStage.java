package io.penstock.sql.run;

import io.penstock.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Aggregates in a hash table, and passes everything on whenever that outgrows its budget. */
final class AccumulateStage implements Stage {
  private static final int ENTRY_BYTES = 96;

  /** One value of a DISTINCT measure within a group. */
  private record DistinctKey(List<@Nullable Object> group, int measure, @Nullable Object value) {}

  private final int[] keys;
  private final List<Step.Measure> measures;
  private final Measures folder;
  private final List<DataType> input;
  private final long budgetBytes;
  private final Stage next;

  /** What MIN and MAX can come to hold in one group. */
  private final long measureBytes;

  private final Map<Object, @Nullable Object[]> entries = new HashMap<>();
  private long bytes;

  AccumulateStage(Step.Accumulate step, List<DataType> input, Workspace workspace, Stage next) {
    this.input = input;
    this.next = next;
    keys = step.keys().stream().mapToInt(Integer::intValue).toArray();
    measures = step.measures();
    folder = new Measures(keys.length, measures);
    budgetBytes = workspace.budgetBytes();
    measureBytes = measures.stream().mapToLong(measure -> 2L * measure.type().length()).sum();
  }

  @Override
  public boolean accept(@Nullable Object[] row) {
    List<@Nullable Object> key = keyOf(row);
    @Nullable Object[] group = entries.get(key);
    if (group == null) {
      group = keysOf(row);
      add(key, group);
    }
    for (int i = 0; i < measures.size(); i++) {
      Step.Measure measure = measures.get(i);
      Object value = measure.argument() < 0 ? row : row[measure.argument()];
      if (value == null) {
        continue;
      }
      if (!measure.distinct()) {
        folder.addValue(group, i, value);
        continue;
      }
      var distinct = new DistinctKey(key, i, GroupKey.of(input.get(measure.argument()), value));
      if (!entries.containsKey(distinct)) {
        @Nullable Object[] entry = keysOf(row);
        entry[keys.length + i] = value;
        add(distinct, entry);
      }
    }
    if (bytes > budgetBytes) {
      finish();
    }
    return true;
  }

  private List<@Nullable Object> keyOf(@Nullable Object[] row) {
    List<@Nullable Object> key = new ArrayList<>(keys.length);
    for (int column : keys) {
      key.add(GroupKey.of(input.get(column), row[column]));
    }
    return key;
  }

  private @Nullable Object[] keysOf(@Nullable Object[] row) {
    @Nullable Object[] entry = new Object[keys.length + measures.size()];
    for (int i = 0; i < keys.length; i++) {
      entry[i] = row[keys[i]];
    }
    return entry;
  }

  private void add(Object key, @Nullable Object[] entry) {
    entries.put(key, entry);
    // The key holds a second copy of the values.
    bytes += ENTRY_BYTES + 2 * Workspace.bytesOf(entry) + measureBytes;
  }

  @Override
  public void finish() {
    entries.values().forEach(next::accept);
    entries.clear();
    bytes = 0;
  }
}
