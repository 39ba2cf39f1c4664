package io.penstock.platform.load;

import io.penstock.api.Failure;
import io.penstock.api.job.Totals;
import io.penstock.core.record.Layout;
import org.jspecify.annotations.Nullable;

/**
 * Moves one input of a job on, if the attempt is still the current one and the input still stands
 * at {@code fromRecord}. Kafka has acknowledged every block that it names.
 *
 * @param layout what the input is being read with
 * @param added the counts since the last checkpoint
 * @param stop why the upload goes no further, if it failed here
 */
public record Checkpoint(
    long job,
    int attempt,
    int input,
    long fromRecord,
    InputPosition to,
    Layout layout,
    Totals added,
    LoadedBlocks blocks,
    @Nullable Failure stop) {}
