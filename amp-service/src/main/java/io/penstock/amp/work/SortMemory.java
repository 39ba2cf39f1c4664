package io.penstock.amp.work;

import java.util.concurrent.Semaphore;

/** The heap that the sorts of all AMPs in a process share. A sort waits here for its part. */
public final class SortMemory {
  private static final int UNIT_BYTES = 1 << 20;

  private final Semaphore units;
  private final int mostForOneSort;

  /** {@code parallelSorts} large sorts run at once, and leave a fifth for small ones. */
  public SortMemory(long totalBytes, int parallelSorts) {
    int total = (int) Math.max(1, totalBytes / UNIT_BYTES);
    units = new Semaphore(total);
    mostForOneSort = Math.max(1, total * 4 / 5 / parallelSorts);
  }

  Grant reserve(long wantedBytes) throws InterruptedException {
    int granted = (int) Math.min(mostForOneSort, wantedBytes / UNIT_BYTES + 1);
    units.acquire(granted);
    return new Grant(granted);
  }

  /** Memory to give back. */
  final class Grant implements AutoCloseable {
    private final int granted;

    private Grant(int granted) {
      this.granted = granted;
    }

    long bytes() {
      return (long) granted * UNIT_BYTES;
    }

    @Override
    public void close() {
      units.release(granted);
    }
  }
}
