package io.penstock.ingest.upload;

import io.penstock.platform.service.Threads;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** One upload's part of the memory that all uploads share for bytes not yet in their ledgers. */
final class InputAllowance {
  private final Semaphore shared;
  private final AtomicInteger held = new AtomicInteger();

  InputAllowance(Semaphore sharedBytes) {
    shared = sharedBytes;
  }

  /** Waits for room. */
  void take(int bytes) {
    try {
      shared.acquire(bytes);
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
    held.addAndGet(bytes);
  }

  /** Gives back so many bytes, or as many as are held. */
  void giveBack(int bytes) {
    shared.release(Math.min(bytes, held.getAndUpdate(before -> Math.max(0, before - bytes))));
  }

  void giveBackAll() {
    giveBack(Integer.MAX_VALUE);
  }
}
