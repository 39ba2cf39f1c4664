package io.penstock.sql.plan;

import java.util.function.Function;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/** A planner rule that replaces whatever it matches. It spares each rule a class of settings. */
final class Rewrite extends RelRule<Rewrite.Settings> {
  record Settings(
      @Nullable String description,
      RelBuilderFactory relBuilderFactory,
      OperandTransform operandSupplier,
      Function<RelOptRuleCall, RelNode> replacement)
      implements RelRule.Config {
    @Override
    public RelOptRule toRule() {
      return new Rewrite(this);
    }

    @Override
    public Settings withRelBuilderFactory(RelBuilderFactory factory) {
      return new Settings(description, factory, operandSupplier, replacement);
    }

    @Override
    public Settings withDescription(@Nullable String text) {
      return new Settings(text, relBuilderFactory, operandSupplier, replacement);
    }

    @Override
    public Settings withOperandSupplier(OperandTransform operands) {
      return new Settings(description, relBuilderFactory, operands, replacement);
    }
  }

  private Rewrite(Settings settings) {
    super(settings);
  }

  static RelOptRule of(
      String name, OperandTransform operands, Function<RelOptRuleCall, RelNode> replacement) {
    return new Settings(name, RelFactories.LOGICAL_BUILDER, operands, replacement).toRule();
  }

  /** Returns a rule that replaces every node of a class. */
  static <T extends RelNode> RelOptRule of(Class<T> kind, Function<T, RelNode> replacement) {
    return of(
        "Implement" + kind.getSimpleName(),
        operand -> operand.operand(kind).anyInputs(),
        call -> replacement.apply(kind.cast(call.rel(0))));
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    call.transformTo(config.replacement().apply(call));
  }
}
