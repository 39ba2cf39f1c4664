package io.penstock.pe.dictionary;

import io.penstock.api.Failure;
import io.penstock.api.job.JobState;
import io.penstock.api.job.Totals;
import io.penstock.core.catalog.TableName;
import io.penstock.core.record.Layout;
import io.penstock.platform.load.BlockSet;
import io.penstock.platform.load.InputPosition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job.
 *
 * @param blockFloor for each AMP, an offset of the blocks topic that all its blocks are at or above
 */
public record JobEntry(
    long id, Purpose purpose, Status status, Progress progress, List<Long> blockFloor)
    implements Entry {
  static final String PREFIX = "job/";

  private static final Duration REPORT_WINDOW = Duration.ofDays(1);

  /** What the job is for. It never changes. */
  public record Purpose(
      String utility,
      String user,
      TableName table,
      TableName errorTable1,
      TableName errorTable2,
      boolean keepErrorTables,
      long startedAtMillis) {
    public List<TableName> errorTables() {
      return List.of(errorTable1, errorTable2);
    }
  }

  /**
   * Where the job stands.
   *
   * @param attempt fences the clients and uploads of earlier attempts
   * @param reported whether a client has shown the totals of the completed job
   */
  public record Status(
      JobState state,
      int attempt,
      long updatedAtMillis,
      @Nullable Failure stop,
      boolean reported) {}

  /**
   * What the job's checkpoints hold.
   *
   * @param sealedInputs how many inputs came from scripts that have since paused deliberately
   * @param rows the blocks that are not in the target yet
   * @param errors every block of the first error table, to fill it again if it is dropped
   * @param layouts by the inputs' recipes, so that many files of one kind share an entry
   */
  public record Progress(
      List<InputPosition> inputs,
      int sealedInputs,
      Totals totals,
      BlockSet rows,
      BlockSet errors,
      Map<Long, Layout> layouts) {
    public static final Progress NONE =
        new Progress(List.of(), 0, Totals.ZERO, BlockSet.EMPTY, BlockSet.EMPTY, Map.of());
  }

  static String keyOf(long id) {
    return PREFIX + id;
  }

  @Override
  public String key() {
    return keyOf(id);
  }

  public JobState state() {
    return status.state();
  }

  public boolean running() {
    return state() == JobState.ACQUIRING || state() == JobState.APPLYING;
  }

  /**
   * Whether its script, run again, continues it. A commit that nobody heard of counts for a day.
   */
  public boolean resumable(Instant now) {
    return !state().finished()
        || (state() == JobState.COMPLETED
            && !status.reported()
            && now.toEpochMilli() - status.updatedAtMillis() < REPORT_WINDOW.toMillis());
  }

  public JobEntry moveTo(JobState next, @Nullable Failure stop, Instant now) {
    if (!state().canMoveTo(next)) {
      throw new IllegalStateException("Job " + id + " cannot go from " + state() + " to " + next);
    }
    JobEntry moved = with(new Status(next, status.attempt(), now.toEpochMilli(), stop, false));
    return next == JobState.ABORTED ? moved.withoutBlocks() : moved;
  }

  public JobEntry nextAttempt(Instant now) {
    JobState next = state() == JobState.COMPLETED ? JobState.COMPLETED : JobState.ACQUIRING;
    return with(new Status(next, status.attempt() + 1, now.toEpochMilli(), null, false));
  }

  public JobEntry asReported() {
    return with(new Status(state(), status.attempt(), status.updatedAtMillis(), null, true))
        .withoutBlocks();
  }

  /** A job that can no longer be resumed keeps only its history. */
  private JobEntry withoutBlocks() {
    return with(
        new Progress(
            progress.inputs(),
            progress.sealedInputs(),
            progress.totals(),
            BlockSet.EMPTY,
            BlockSet.EMPTY,
            Map.of()));
  }

  public JobEntry with(Progress newProgress) {
    return new JobEntry(id, purpose, status, newProgress, blockFloor);
  }

  private JobEntry with(Status newStatus) {
    return new JobEntry(id, purpose, newStatus, progress, blockFloor);
  }
}
