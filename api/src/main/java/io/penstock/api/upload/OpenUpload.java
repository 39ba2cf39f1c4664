package io.penstock.api.upload;

import io.penstock.core.record.Layout;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /v1/uploads}: a load's INSERT and the input that it is about to read.
 *
 * @param inputNumber how many INSERTs this run has made since BEGIN LOADING, leaving out those that
 *     were answered "already loaded"
 * @param name the file's absolute path, for people
 * @param whole set when the job lists a complete input of this name and size, and the file can be
 *     read twice
 * @param layout with no fields, {@code INSERT t.*} takes them from the table
 * @param lastRecord inclusive, like {@code firstRecord}; both count from 1
 * @param checkpointRecords the least number of records between checkpoints, or 0 for no preference
 */
public record OpenUpload(
    long job,
    int inputNumber,
    String name,
    @Nullable Fingerprint whole,
    Layout layout,
    String insert,
    long firstRecord,
    long lastRecord,
    long errorLimit,
    long checkpointRecords) {

  /** The length and CRC-32C of an input's first bytes. */
  public record Fingerprint(long bytes, long checksum) {}
}
