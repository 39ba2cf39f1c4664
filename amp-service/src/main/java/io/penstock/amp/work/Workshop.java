package io.penstock.amp.work;

import java.nio.file.Path;
import java.util.concurrent.ExecutorService;

/**
 * What an AMP's background work runs on.
 *
 * @param largeRunBytes from this size on, a loaded run goes into the store only after its commit
 * @param wake gets the stream thread to collect results; any thread may call it
 */
public record Workshop(
    ExecutorService workers,
    SortMemory memory,
    Path spillDirectory,
    long largeRunBytes,
    BlockSource blocks,
    Runnable wake) {}
