package io.penstock.sql.evaluate;

import io.penstock.sql.algebra.ScalarOperator;
import io.penstock.sql.function.Body;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Evaluates a term without generating code. A condition is a Boolean, and null if unknown. */
public final class Interpreter {
  private Interpreter() {}

  /** Evaluates a term that reads no column. */
  public static @Nullable Object evaluate(RexNode term) {
    return evaluate(term, new Object[0]);
  }

  static @Nullable Object evaluate(RexNode term, @Nullable Object[] row) {
    if (term instanceof RexInputRef column) {
      return row[column.getIndex()];
    }
    RexCall call = (RexCall) term;
    List<RexNode> operands = call.getOperands();
    return switch (call.getKind()) {
      case AND -> chain(operands, false, row);
      case OR -> chain(operands, true, row);
      case NOT -> evaluate(operands.get(0), row) instanceof Boolean holds ? (Object) !holds : null;
      case IS_NULL -> evaluate(operands.get(0), row) == null;
      case CASE -> choose(operands, row);
      default -> apply(((ScalarOperator) call.getOperator()).body(), operands, row);
    };
  }

  private static @Nullable Object apply(Body body, List<RexNode> operands, @Nullable Object[] row) {
    Object[] arguments = new Object[operands.size()];
    boolean anyNull = false;
    for (int i = 0; i < arguments.length; i++) {
      Object argument = evaluate(operands.get(i), row);
      if (argument == null) {
        anyNull = true;
      } else {
        arguments[i] = argument;
      }
    }
    return anyNull ? null : body.apply(arguments);
  }

  private static @Nullable Boolean chain(
      List<RexNode> operands, boolean decisive, @Nullable Object[] row) {
    Boolean result = !decisive;
    for (RexNode operand : operands) {
      if (!(evaluate(operand, row) instanceof Boolean holds)) {
        result = null;
      } else if (holds == decisive) {
        return holds;
      }
    }
    return result;
  }

  private static @Nullable Object choose(List<RexNode> operands, @Nullable Object[] row) {
    int last = operands.size() - 1;
    for (int i = 0; i < last; i += 2) {
      if (evaluate(operands.get(i), row) instanceof Boolean holds && holds) {
        return evaluate(operands.get(i + 1), row);
      }
    }
    return evaluate(operands.get(last), row);
  }
}
