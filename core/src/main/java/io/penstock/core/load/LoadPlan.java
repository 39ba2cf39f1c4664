package io.penstock.core.load;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.record.Layout;
import io.penstock.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bound load INSERT: how the fields of a record become a row.
 *
 * @param sources one for each column of the table, in order
 */
public record LoadPlan(TableDefinition table, Layout layout, List<ColumnSource> sources) {

  /**
   * Where a column's value comes from.
   *
   * @param field a position in the layout, or -1 for a constant
   * @param casts the types that the field passes through, in order, before it is assigned
   * @param constant for a constant or a default: the hex digits of a row of just this column
   */
  public record ColumnSource(int field, List<DataType> casts, @Nullable String constant) {}

  public LoadPlan {
    sources = List.copyOf(sources);
  }
}
