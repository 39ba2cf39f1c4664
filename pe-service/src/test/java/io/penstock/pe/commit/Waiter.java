package io.penstock.pe.commit;

import io.penstock.platform.service.Threads;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A call on a thread of its own. */
record Waiter<T>(Thread thread, Future<T> result) {
  /** Returns once the call is waiting for something, or has ended. */
  static <T> Waiter<T> start(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = Threads.named("waiter").newThread(task);
    thread.start();
    while (thread.getState() != Thread.State.WAITING && !task.isDone()) {
      Thread.onSpinWait();
    }
    return new Waiter<>(thread, task);
  }

  T await() {
    return Threads.await(result);
  }
}
