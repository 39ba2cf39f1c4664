package io.penstock.sql.run;

import io.penstock.core.type.DataType;
import io.penstock.sql.evaluate.Evaluator;
import io.penstock.sql.run.Step.*;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** A chain of steps, ready to run any number of times. Threads share an instance. */
public final class Pipeline {
  /** Starts a step's stage in front of the next one. */
  private interface Starter {
    Stage start(Stage next, Workspace workspace);
  }

  private final List<Starter> starters = new ArrayList<>();
  private final List<DataType> output;

  public Pipeline(List<DataType> input, List<? extends Step> steps) {
    List<DataType> types = input;
    for (Step step : steps) {
      starters.add(starter(step, types));
      types = step.output(types);
    }
    output = types;
  }

  public List<DataType> output() {
    return output;
  }

  /** Lets {@code source} push its rows through the steps into {@code sink}. */
  public void run(Consumer<Stage> source, Stage sink, Workspace workspace) {
    Deque<Stage> stages = new ArrayDeque<>(List.of(sink));
    try {
      for (int i = starters.size() - 1; i >= 0; i--) {
        stages.addFirst(starters.get(i).start(stages.getFirst(), workspace));
      }
      source.accept(stages.getFirst());
      stages.forEach(Stage::finish);
    } finally {
      stages.forEach(Stage::close);
    }
  }

  private static Starter starter(Step step, List<DataType> input) {
    if (step instanceof Filter filter) {
      var condition = new Evaluator(List.of(filter.condition()));
      return (next, workspace) -> row -> !condition.holds(row) || next.accept(row);
    }
    if (step instanceof Project project) {
      var values = new Evaluator(project.values());
      return (next, workspace) -> row -> next.accept(values.evaluate(row));
    }
    if (step instanceof Accumulate accumulate) {
      return (next, workspace) -> new AccumulateStage(accumulate, input, workspace, next);
    }
    if (step instanceof Merge merge) {
      return (next, workspace) -> new MergeStage(merge, input, workspace, next);
    }
    if (step instanceof Sort sort) {
      return (next, workspace) -> SortStage.ordering(input, sort.keys(), workspace, next);
    }
    if (step instanceof Candidates best) {
      return (next, workspace) ->
          best.keys().isEmpty() || best.count() == 0
              ? new LimitStage(best.count(), next)
              : new CandidatesStage(best, input, workspace, next);
    }
    return (next, workspace) -> new LimitStage(((Limit) step).count(), next);
  }
}
