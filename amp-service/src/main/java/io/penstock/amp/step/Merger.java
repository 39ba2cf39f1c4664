package io.penstock.amp.step;

import io.penstock.amp.vdisk.Vdisk;
import io.penstock.amp.work.MergeOperation;
import io.penstock.amp.work.Work;
import io.penstock.amp.work.Workshop;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps one merge going on a vdisk, for as long as there are runs worth merging. */
final class Merger {
  private static final Logger LOG = Logger.getLogger(Merger.class);
  private static final long NO_TRANSACTION = -1;

  private record Running(Vdisk.Merge merge, Work work) {}

  private final Vdisk vdisk;
  private final Workshop workshop;
  // Trying these again at once would only fail again; the next owner of the vdisk does.
  private final Set<Long> failedStorage = new HashSet<>();
  private @Nullable Running running;

  Merger(Vdisk vdisk, Workshop workshop) {
    this.vdisk = vdisk;
    this.workshop = workshop;
  }

  void advance() {
    if (running == null) {
      running = vdisk.nextMerge(failedStorage).map(this::start).orElse(null);
    }
    Work.Result result = running == null ? null : running.work().drain(vdisk);
    if (running == null || result == null) {
      return;
    }
    long runId = running.work().runIds().get(0);
    if (result instanceof Work.Finished finished) {
      vdisk.replace(running.merge(), runId, finished.runs().get(0));
    } else if (result instanceof Work.Failed failed) {
      LOG.error("A merge failed", failed.cause());
      failedStorage.add(running.merge().storage());
      vdisk.discard(runId);
    }
    close();
  }

  private Running start(Vdisk.Merge merge) {
    Work work = new Work(new MergeOperation(merge), vdisk, NO_TRANSACTION, workshop);
    work.start(Duration.ZERO);
    return new Running(merge, work);
  }

  void close() {
    if (running != null) {
      running.work().close();
      running = null;
    }
  }
}
