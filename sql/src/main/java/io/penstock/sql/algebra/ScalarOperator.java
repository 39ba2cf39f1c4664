package io.penstock.sql.algebra;

import io.penstock.sql.function.Body;
import io.penstock.sql.function.Functions;
import io.penstock.sql.function.Signature;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** A scalar function as a Calcite operator. Two are equal if their signatures are. */
public final class ScalarOperator extends SqlFunction {
  private final Signature signature;
  private final Body body;

  ScalarOperator(Signature signature, RelDataType type) {
    super(
        signature.name(),
        SqlKind.OTHER_FUNCTION,
        binding -> type,
        null,
        null,
        SqlFunctionCategory.SYSTEM);
    this.signature = signature;
    body = Functions.body(signature);
  }

  /** Returns the function that the node calls, or null if it is something else. */
  public static @Nullable ScalarOperator of(RexNode node) {
    return node instanceof RexCall call && call.getOperator() instanceof ScalarOperator operator
        ? operator
        : null;
  }

  public Signature signature() {
    return signature;
  }

  public Body body() {
    return body;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScalarOperator that && signature.equals(that.signature);
  }

  @Override
  public int hashCode() {
    return signature.hashCode();
  }
}
