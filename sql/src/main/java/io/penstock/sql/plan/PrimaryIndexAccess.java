package io.penstock.sql.plan;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.row.RowHash;
import io.penstock.sql.algebra.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Finds out whether a condition confines a statement to one row hash. */
public final class PrimaryIndexAccess {
  private PrimaryIndexAccess() {}

  /** Returns the hash of every row that can meet the condition, or null if there may be several. */
  public static @Nullable Integer rowHash(TableDefinition table, @Nullable RexNode condition) {
    if (condition == null || !table.hasPrimaryIndex() || table.partitionBy() != null) {
      return null;
    }
    // Only a bare column counts: a conversion or (NOT CASESPECIFIC) makes unlike values equal.
    Map<Integer, Object> fixed = new HashMap<>();
    for (RexNode part : RelOptUtil.conjunctions(condition)) {
      if (Terms.calls(part, "=")) {
        List<RexNode> sides = ((RexCall) part).getOperands();
        for (int side = 0; side < 2; side++) {
          Object value = Terms.constantValue(sides.get(1 - side));
          if (sides.get(side) instanceof RexInputRef column && value != null) {
            fixed.put(column.getIndex(), value);
          }
        }
      }
    }
    List<Integer> index = table.primaryIndex().columns();
    if (!fixed.keySet().containsAll(index)) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    index.forEach(column -> values.add(fixed.get(column)));
    return new RowHash(table).ofValues(values);
  }
}
