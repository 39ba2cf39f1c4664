package io.penstock.amp.vdisk;

import java.util.List;

/** Picks runs to merge by size tier, so that a table has a logarithmic number of them. */
final class MergePolicy {
  private static final int MIN_RUNS = 4;
  private static final int MAX_RUNS = 64;
  // Runs below this size count as one tier, however they differ.
  private static final long SMALL_BYTES = 64 << 10;

  private MergePolicy() {}

  /** Returns consecutive runs that are worth merging, or none. */
  static List<Run> choose(List<Run> oldestFirst) {
    long rows = oldestFirst.stream().mapToLong(run -> run.contents().rows()).sum();
    long deletions = oldestFirst.stream().mapToLong(run -> run.contents().deletions()).sum();
    if (deletions > 0 && 2 * deletions >= rows && oldestFirst.size() <= MAX_RUNS) {
      return oldestFirst;
    }
    for (int end = oldestFirst.size(); end >= MIN_RUNS; end--) {
      int start = end - 1;
      long bytes = oldestFirst.get(start).contents().bytes();
      while (start > 0
          && end - start < MAX_RUNS
          && oldestFirst.get(start - 1).contents().bytes()
              <= Math.max(SMALL_BYTES, bytes + bytes / 4)) {
        bytes += oldestFirst.get(--start).contents().bytes();
      }
      if (end - start >= MIN_RUNS) {
        return oldestFirst.subList(start, end);
      }
    }
    return List.of();
  }
}
