package io.penstock.sql.run;

import static java.util.Objects.requireNonNull;

import io.penstock.core.catalog.Column;
import io.penstock.core.row.RowCodec;
import io.penstock.core.row.RowComparator;
import io.penstock.core.row.RowCursor;
import io.penstock.core.sort.ExternalSorter;
import io.penstock.core.sort.TieBreak;
import io.penstock.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts rows, spilling past its budget. Rows that tie keep the order they came in. */
final class SortStage implements Stage {
  private final RowCodec codec;
  private final RowOrder order;
  private final ExternalSorter sorter;
  private final Stage next;
  private long rows;

  private SortStage(
      List<DataType> types, RowOrder order, TieBreak ties, Workspace workspace, Stage next) {
    this.order = order;
    this.next = next;
    codec = RowCodec.ofTypes(types);
    sorter =
        new ExternalSorter(
            workspace.budgetBytes(), requireNonNull(workspace.spillDirectory()), ties);
  }

  /** Sorts as ORDER BY does. */
  static SortStage ordering(
      List<DataType> types, List<Step.Order> keys, Workspace workspace, Stage next) {
    var order = new RowOrder(types, keys);
    RowCodec codec = RowCodec.ofTypes(types);
    boolean[] wanted = new boolean[types.size()];
    keys.forEach(key -> wanted[key.column()] = true);
    @Nullable Object[] first = new Object[types.size()];
    @Nullable Object[] second = new Object[types.size()];
    TieBreak ties =
        (a, aOffset, b, bOffset) -> {
          codec.decode(a, aOffset, wanted, first);
          codec.decode(b, bOffset, wanted, second);
          return order.compare(first, second);
        };
    return new SortStage(types, order, ties, workspace, next);
  }

  /** Brings together the rows that agree on each prefix of the columns, without decoding them. */
  static SortStage grouping(
      List<DataType> types, List<Integer> columns, Workspace workspace, Stage next) {
    var order = new RowOrder(types, ascending(columns));
    var ties =
        RowComparator.onColumns(types.stream().map(type -> Column.of("", type)).toList(), columns);
    return new SortStage(types, order, ties::compare, workspace, next);
  }

  static List<Step.Order> ascending(List<Integer> columns) {
    return columns.stream().map(column -> new Step.Order(column, false, true)).toList();
  }

  @Override
  public boolean accept(@Nullable Object[] row) {
    byte[] encoded = codec.encode(row);
    sorter.add(order.prefix(row), rows++, encoded, 0, encoded.length);
    return true;
  }

  @Override
  public void finish() {
    RowCursor sorted = sorter.sorted();
    boolean wanted = true;
    while (wanted && sorted.next()) {
      wanted = next.accept(codec.decode(sorted.bytes(), sorted.offset()));
    }
  }

  @Override
  public void close() {
    sorter.close();
  }
}
