package io.penstock.sql.run;

import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Folds values into the measures' columns of a group's row, which follow its keys. */
final class Measures {
  private final int keyCount;
  private final List<Step.Measure> measures;
  private final List<BinaryOperator<Object>> combiners;

  Measures(int keyCount, List<Step.Measure> measures) {
    this.keyCount = keyCount;
    this.measures = measures;
    combiners = measures.stream().map(m -> m.aggregate().combiner(m.type())).toList();
  }

  void addValue(@Nullable Object[] group, int measure, Object value) {
    addPartial(group, measure, measures.get(measure).aggregate().of(value));
  }

  void addPartial(@Nullable Object[] group, int measure, Object partial) {
    Object soFar = group[keyCount + measure];
    group[keyCount + measure] =
        soFar == null ? partial : combiners.get(measure).apply(soFar, partial);
  }
}
