package io.penstock.sql.evaluate;

import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a list of terms for row after row. It interprets them until enough rows have come to
 * repay generating code. Threads share an instance.
 */
public final class Evaluator {
  public static final int INTERPRETED_ROWS = 20_000;

  /** The code of a larger term would be too long for the JVM to optimise. */
  private static final int MOST_COMPILED_NODES = 150;

  private static final int MOST_COMPILED_TERMS = 300;

  private final RexNode[] terms;
  private final BitSet compiled = new BitSet();

  /** Threads race to count, which can only put the change off a little. */
  private int rows;

  private volatile @Nullable GeneratedCode code;

  public Evaluator(List<RexNode> terms) {
    this.terms = terms.toArray(RexNode[]::new);
    for (int i = 0; i < terms.size() && compiled.cardinality() < MOST_COMPILED_TERMS; i++) {
      RexNode term = terms.get(i);
      compiled.set(i, term.nodeCount() > 1 && term.nodeCount() <= MOST_COMPILED_NODES);
    }
  }

  public @Nullable Object[] evaluate(@Nullable Object[] row) {
    GeneratedCode generated = code;
    if (generated == null && !compiled.isEmpty() && ++rows > INTERPRETED_ROWS) {
      generated = generate();
    }
    @Nullable Object[] results = new Object[terms.length];
    if (generated != null) {
      generated.evaluate(row, results);
    }
    for (int i = 0; i < terms.length; i++) {
      if (generated == null || !compiled.get(i)) {
        results[i] = Interpreter.evaluate(terms[i], row);
      }
    }
    return results;
  }

  /** Says whether the first term, a condition, is true. */
  public boolean holds(@Nullable Object[] row) {
    return evaluate(row)[0] instanceof Boolean holds && holds;
  }

  private synchronized GeneratedCode generate() {
    GeneratedCode generated = code;
    if (generated == null) {
      generated = CodeGenerator.generate(List.of(terms), compiled);
      code = generated;
    }
    return generated;
  }
}
