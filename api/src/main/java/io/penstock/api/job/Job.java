package io.penstock.api.job;

import io.penstock.core.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as users see it.
 *
 * @param attempt 1 on the first run, and one more with each BEGIN LOADING that resumed it
 * @param startedAt an ISO-8601 instant, like {@code updatedAt}
 * @param stopReason why it is not running, unless it is running or complete
 * @param nextStep how to go on, if there is anything left to do
 * @param inputs as of the last checkpoint, like {@code totals}
 */
public record Job(
    long id,
    String utility,
    String user,
    TableName table,
    TableName errorTable1,
    TableName errorTable2,
    JobState state,
    int attempt,
    String startedAt,
    String updatedAt,
    @Nullable String stopReason,
    @Nullable String nextStep,
    List<Input> inputs,
    Totals totals) {

  /** A file of the job, and how far it has been read. */
  public record Input(String name, long bytes, long records, boolean complete) {}
}
