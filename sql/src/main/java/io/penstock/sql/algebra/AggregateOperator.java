package io.penstock.sql.algebra;

import io.penstock.core.type.DataType;
import io.penstock.sql.function.Aggregate;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Optionality;

/** An aggregate as a Calcite operator. Calcite compares operators by name, so that says it all. */
public final class AggregateOperator extends SqlAggFunction {
  private final Aggregate aggregate;
  private final boolean distinct;

  public AggregateOperator(Aggregate aggregate, boolean distinct, DataType type) {
    super(
        aggregate + (distinct ? " DISTINCT " : " ") + Terms.relType(type),
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> Terms.relType(type),
        null,
        null,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
    this.aggregate = aggregate;
    this.distinct = distinct;
  }

  public Aggregate aggregate() {
    return aggregate;
  }

  public boolean distinct() {
    return distinct;
  }
}
