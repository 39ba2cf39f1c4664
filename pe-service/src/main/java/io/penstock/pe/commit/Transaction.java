package io.penstock.pe.commit;

import io.penstock.api.Failure;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.platform.service.Threads;
import io.penstock.schemas.Reply;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The one write path: stage runs on AMPs, then commit them all with one decision. Closing a
 * transaction that did not commit aborts it. One thread owns it.
 */
public final class Transaction implements AutoCloseable {
  /** The sum of the AMPs' replies. */
  public record Staged(long rows, long clashes, long duplicates) {}

  private final Coordinator coordinator;
  private final AmpLink link;
  private final CompletableFuture<Failure> cancelled;
  private final long id;
  private final Set<Integer> amps = new TreeSet<>();
  private boolean mayHaveCommitted;

  Transaction(Coordinator coordinator, AmpLink link, CompletableFuture<Failure> cancelled) {
    this.coordinator = coordinator;
    this.link = link;
    this.cancelled = cancelled;
    id = coordinator.newId();
  }

  public long id() {
    return id;
  }

  /** Sends each AMP its action, and waits until all have staged or one has failed. */
  public Staged stage(Map<Integer, ?> actions) {
    amps.addAll(actions.keySet());
    BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    actions.forEach(
        (amp, action) -> {
          var unused = link.send(amp, id, action).thenAccept(replies::add);
        });
    Staged sum = new Staged(0, 0, 0);
    for (int i = 0; i < actions.size(); i++) {
      Reply reply = next(replies);
      if (reply.getErrorCode() != 0) {
        throw new Failure(reply.getErrorCode(), reply.getErrorMessage()).toException();
      }
      sum =
          new Staged(
              sum.rows() + reply.getRows(),
              sum.clashes() + reply.getClashes(),
              sum.duplicates() + reply.getDuplicates());
    }
    return sum;
  }

  private Reply next(BlockingQueue<Reply> replies) {
    try {
      while (!cancelled.isDone()) {
        Reply reply = replies.poll(100, TimeUnit.MILLISECONDS);
        if (reply != null) {
          return reply;
        }
      }
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
    throw cancelled.join().toException();
  }

  /** Commits what is staged together with the decision's change, unless the decision throws. */
  public <T> T commit(Decision<T> decision) {
    // It may have waited long for its locks, and have had nothing to stage since.
    if (cancelled.isDone()) {
      throw cancelled.join().toException();
    }
    mayHaveCommitted = true;
    try {
      return coordinator.decide(id, amps, decision);
    } catch (PenstockException e) {
      mayHaveCommitted = e.code() == ErrorCode.OUTCOME_UNKNOWN;
      throw e;
    }
  }

  @Override
  public void close() {
    if (!mayHaveCommitted) {
      amps.forEach(amp -> link.abort(amp, id));
    }
  }
}
