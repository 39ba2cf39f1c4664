package io.penstock.core.sort;

import io.penstock.core.block.EntryCursor;
import io.penstock.core.block.EntrySink;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sorts any number of entries in bounded memory. One thread owns a sorter. */
public final class ExternalSorter implements EntrySink, AutoCloseable {
  private static final int MAX_FAN_IN = 128;

  private final long budgetBytes;
  private final Path spillDirectory;
  private final TieBreak ties;
  private final List<SpillFile> spills = new ArrayList<>();
  private SortBuffer buffer;

  public ExternalSorter(long budgetBytes, Path spillDirectory, TieBreak ties) {
    this.budgetBytes = Math.min(budgetBytes, Shard.MAX_BYTES);
    this.spillDirectory = spillDirectory;
    this.ties = ties;
    buffer = new SortBuffer(ties);
  }

  @Override
  public void add(long key, long id, byte[] row, int offset, int length) {
    buffer.add(key, id, row, offset, length);
    if (buffer.bytes() > budgetBytes) {
      spill();
    }
  }

  /** Returns the entries by key without sign, then by tie break, then by id. Call it once. */
  public EntryCursor sorted() {
    List<EntryCursor> parts = new ArrayList<>();
    spills.forEach(spill -> parts.add(spill.read()));
    parts.add(buffer.sorted());
    return MergeCursor.of(parts, ties);
  }

  private void spill() {
    boolean mergeAll = spills.size() == MAX_FAN_IN;
    EntryCursor entries = mergeAll ? sorted() : buffer.sorted();
    try {
      SpillFile spill = SpillFile.create(spillDirectory);
      spills.add(spill);
      spill.write(entries);
      if (mergeAll) {
        discard(spills.subList(0, MAX_FAN_IN));
      }
    } catch (IOException e) {
      throw new PenstockException(
          ErrorCode.UNAVAILABLE,
          "A sort cannot spill to " + spillDirectory + ": " + e.getMessage(),
          e);
    }
    buffer = new SortBuffer(ties);
  }

  private static void discard(List<SpillFile> files) throws IOException {
    for (SpillFile file : files) {
      file.close();
    }
    files.clear();
  }

  @Override
  public void close() {
    try {
      discard(spills);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
