package io.penstock.sql.plan;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** Collects the rows of every AMP. What lies below it runs on the AMPs. */
final class Gather extends SingleRel {
  Gather(RelNode input) {
    super(input.getCluster(), input.getCluster().traitSet(), input);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Gather(sole(inputs));
  }
}
