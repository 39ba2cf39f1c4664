package io.penstock.platform.load;

import io.penstock.core.block.BucketMap;
import io.penstock.core.load.LoadPlan;
import org.jspecify.annotations.Nullable;

/**
 * The PE's answer to an ingest service that opens an upload.
 *
 * @param input the input's position in the job, from 0
 * @param resumeFrom null if the job already holds this very file
 */
public record UploadGrant(
    int attempt, int input, @Nullable InputPosition resumeFrom, LoadPlan plan, BucketMap buckets) {}
