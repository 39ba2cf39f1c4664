package io.penstock.sql.plan;

import io.penstock.sql.algebra.AggregateOperator;
import io.penstock.sql.algebra.Terms;
import io.penstock.sql.run.Step;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexLiteral;

/** The rules that turn Calcite's logical nodes into steps, and move steps to the AMPs. */
final class Rules {
  /** Past this, a heap of candidates saves too little of the final sort. */
  private static final int MOST_SORTED_CANDIDATES = 10_000;

  static final List<RelOptRule> IMPLEMENT =
      List.of(
          Rewrite.of(
              LogicalFilter.class,
              filter -> new StepNode(new Step.Filter(filter.getCondition()), filter.getInput())),
          Rewrite.of(
              LogicalProject.class,
              project -> new StepNode(new Step.Project(project.getProjects()), project.getInput())),
          Rewrite.of(LogicalAggregate.class, Rules::aggregate),
          Rewrite.of(LogicalSort.class, Rules::sort));

  static final RelOptRule MOVE_TO_AMPS =
      Rewrite.of(
          "MoveToAmps",
          operand ->
              operand
                  .operand(StepNode.class)
                  .predicate(node -> node.step() instanceof Step.Local)
                  .oneInput(input -> input.operand(Gather.class).anyInputs()),
          call ->
              new Gather(
                  new StepNode(call.<StepNode>rel(0).step(), call.<Gather>rel(1).getInput())));

  private Rules() {}

  private static RelNode aggregate(LogicalAggregate aggregate) {
    List<Step.Measure> measures = aggregate.getAggCallList().stream().map(Rules::measure).toList();
    var partial = new Step.Accumulate(aggregate.getGroupSet().asList(), measures);
    return new StepNode(
        new Step.Merge(aggregate.getGroupCount(), measures),
        new StepNode(partial, aggregate.getInput()));
  }

  private static Step.Measure measure(AggregateCall call) {
    return new Step.Measure(
        ((AggregateOperator) call.getAggregation()).aggregate(),
        call.isDistinct(),
        call.getArgList().isEmpty() ? -1 : call.getArgList().get(0),
        Terms.type(call.getType()));
  }

  private static RelNode sort(LogicalSort sort) {
    List<Step.Order> keys =
        sort.getCollation().getFieldCollations().stream().map(Rules::order).toList();
    Long count = sort.fetch instanceof RexLiteral fetch ? fetch.getValueAs(Long.class) : null;
    RelNode node = sort.getInput();
    if (count != null && (keys.isEmpty() || count <= MOST_SORTED_CANDIDATES)) {
      node = new StepNode(new Step.Candidates(keys, count), node);
    }
    if (!keys.isEmpty()) {
      node = new StepNode(new Step.Sort(keys), node);
    }
    return count == null ? node : new StepNode(new Step.Limit(count), node);
  }

  private static Step.Order order(RelFieldCollation key) {
    return new Step.Order(
        key.getFieldIndex(),
        key.getDirection().isDescending(),
        key.nullDirection == RelFieldCollation.NullDirection.FIRST);
  }
}
