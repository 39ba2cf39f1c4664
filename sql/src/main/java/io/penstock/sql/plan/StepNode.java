package io.penstock.sql.plan;

import io.penstock.sql.algebra.Terms;
import io.penstock.sql.run.Step;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;

/** A step that can be run, as a node of a Calcite plan. */
final class StepNode extends SingleRel {
  private final Step step;

  StepNode(Step step, RelNode input) {
    super(input.getCluster(), input.getCluster().traitSet(), input);
    this.step = step;
  }

  Step step() {
    return step;
  }

  @Override
  protected RelDataType deriveRowType() {
    return Terms.rowType(step.output(Terms.types(getInput().getRowType())));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new StepNode(step, sole(inputs));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("step", step);
  }
}
