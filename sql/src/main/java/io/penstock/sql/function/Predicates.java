package io.penstock.sql.function;

import io.penstock.core.type.DataType;
import io.penstock.core.value.CommonTypes;
import io.penstock.core.value.Values;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Comparisons. Their operands already have values of one class. */
final class Predicates {
  private Predicates() {}

  static Body comparison(Signature signature) {
    IntPredicate holds =
        switch (signature.name()) {
          case "=" -> order -> order == 0;
          case "<" -> order -> order < 0;
          case "<=" -> order -> order <= 0;
          case ">" -> order -> order > 0;
          case ">=" -> order -> order >= 0;
          default -> order -> order != 0;
        };
    Comparator<@Nullable Object> order = Values.comparator(commonType(signature));
    return arguments -> holds.test(order.compare(arguments[0], arguments[1]));
  }

  static Body in(Constants list) {
    Set<@Nullable Object> values = new TreeSet<>(Values.comparator(list.type()));
    values.addAll(list.values());
    Boolean absent = values.contains(null) ? null : Boolean.FALSE;
    return arguments -> values.contains(arguments[0]) ? Boolean.TRUE : absent;
  }

  /** Says whether case matters between a function's first two operands. */
  static boolean isCaseSpecific(Signature signature) {
    return commonType(signature).casing() == DataType.Casing.CASESPECIFIC;
  }

  private static DataType commonType(Signature signature) {
    return CommonTypes.forComparison(signature.operand(0), signature.operand(1));
  }
}
