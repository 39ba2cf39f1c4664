package io.penstock.platform.query;

import io.penstock.core.block.BucketMap;
import io.penstock.core.catalog.TableDefinition;
import java.util.List;

/**
 * One committed version of a table, on every AMP.
 *
 * @param lease keeps the AMPs from merging this version away until the scans have begun
 * @param needs for each AMP, the last version up to {@code version} that touched it
 * @param transaction whose staged changes the reader sees as well, or 0
 */
public record TableSnapshot(
    long lease,
    TableDefinition definition,
    long storage,
    long version,
    List<Long> needs,
    long transaction,
    BucketMap buckets) {}
