package io.penstock.pe.commit;

import io.penstock.pe.dictionary.Change;
import io.penstock.pe.dictionary.CommitEntry;
import io.penstock.schemas.Commit;
import io.penstock.schemas.Reply;
import io.penstock.schemas.Settle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Tells the AMPs what has been decided, and learns when they all know. The coordinator owns it. */
final class CommitMarkers {
  private final AmpLink link;
  private final long[] lastTouched;
  private final long[] lowWaterSent;
  private final List<CommitEntry> unsent = new ArrayList<>();
  private final Queue<CommitEntry> applied = new ConcurrentLinkedQueue<>();

  CommitMarkers(AmpLink link, int amps) {
    this.link = link;
    lastTouched = new long[amps];
    lowWaterSent = new long[amps];
  }

  /** Sends the open commits again with the new epoch, and completes once every AMP has answered. */
  CompletableFuture<Void> announce(List<CommitEntry> open, long version) {
    unsent.addAll(open);
    Arrays.fill(lastTouched, version);
    return send(version, version, true);
  }

  void add(CommitEntry commit) {
    unsent.add(commit);
    commit.amps().forEach(amp -> lastTouched[amp] = commit.version());
  }

  /** Returns, for each AMP, the last version that touched it. */
  List<Long> lastTouched() {
    return Arrays.stream(lastTouched).boxed().toList();
  }

  /** Sends what has been added, which must be durable by now, and any news of the low water. */
  void flush(long version, long lowWater) {
    var unused = send(version, lowWater, false);
  }

  private CompletableFuture<Void> send(long version, long lowWater, boolean opensEpoch) {
    List<CommitEntry> sent = List.copyOf(unsent);
    unsent.clear();
    List<CompletableFuture<Reply>> replies = new ArrayList<>();
    for (int amp = 0; amp < lastTouched.length; amp++) {
      List<Commit> commits = commitsFor(amp, sent);
      boolean heldBack = lowWaterSent[amp] < Math.min(lowWater, lastTouched[amp]);
      if (opensEpoch || heldBack || !commits.isEmpty()) {
        replies.add(link.send(amp, 0, new Settle(commits, version, lowWater, opensEpoch)));
        lowWaterSent[amp] = lowWater;
      }
    }
    return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
        .thenRun(() -> applied.addAll(sent));
  }

  private static List<Commit> commitsFor(int amp, List<CommitEntry> commits) {
    return commits.stream()
        .filter(commit -> commit.amps().contains(amp))
        .map(commit -> new Commit(commit.transaction(), commit.version(), commit.droppedStorage()))
        .toList();
  }

  /** Removes from the log the commits that every AMP has applied. */
  void retireApplied(Change change) {
    for (CommitEntry commit = applied.poll(); commit != null; commit = applied.poll()) {
      change.remove(commit);
    }
  }
}
