package io.penstock.pe.commit;

import io.penstock.schemas.Reply;
import java.util.concurrent.CompletableFuture;

/** The way to the AMPs. Each AMP gets its steps in the order in which they were sent. */
public interface AmpLink {
  /** Starts sending under this epoch and hearing replies. */
  void open(long epoch);

  /** Sends one of a {@link Step}'s actions, and returns the reply once the AMP has committed it. */
  CompletableFuture<Reply> send(int amp, long transaction, Object action);

  /** Sends an {@link Abort}, and stops waiting for replies to the transaction's steps. */
  void abort(int amp, long transaction);
}
