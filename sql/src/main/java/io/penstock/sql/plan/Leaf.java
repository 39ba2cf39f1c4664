package io.penstock.sql.plan;

import io.penstock.core.type.DataType;
import io.penstock.sql.algebra.Terms;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;

/** Where rows come from: an AMP's share of a table, or the one empty row of a SELECT with none. */
final class Leaf extends AbstractRelNode {
  Leaf(RelOptCluster cluster, List<DataType> types) {
    super(cluster, cluster.traitSet());
    rowType = Terms.rowType(types);
  }
}
