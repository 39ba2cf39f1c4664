package io.penstock.ingest.convert;

import io.penstock.api.job.Totals;
import io.penstock.api.upload.UploadProgress;
import io.penstock.platform.load.LoadedBlocks;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * What became of a stretch. Its blocks are on their way, and count only if a checkpoint names them.
 *
 * @param errorRecords the numbers of the records that go to the first error table
 */
public record Converted(
    Totals totals,
    List<Long> errorRecords,
    List<UploadProgress.BadRecord> badRecords,
    CompletableFuture<LoadedBlocks> blocks) {}
