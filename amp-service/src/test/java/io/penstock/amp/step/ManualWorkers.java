package io.penstock.amp.step;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs work on the test's own thread, when told to, so that a seed decides every interleaving. */
final class ManualWorkers extends AbstractExecutorService {
  private final List<Runnable> waiting = new ArrayList<>();
  private boolean busy;

  @Override
  public void execute(Runnable work) {
    waiting.add(work);
  }

  boolean busy() {
    return busy;
  }

  boolean idle() {
    return waiting.isEmpty();
  }

  void runOne(Random random) {
    if (!waiting.isEmpty()) {
      busy = true;
      waiting.remove(random.nextInt(waiting.size())).run();
      busy = false;
      // Cancelling the running work interrupts this thread.
      Thread.interrupted();
    }
  }

  @Override
  public void shutdown() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Runnable> shutdownNow() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    throw new UnsupportedOperationException();
  }
}
