package io.penstock.amp.work;

import io.penstock.amp.vdisk.BlockFile;
import io.penstock.amp.vdisk.RunContents;
import io.penstock.amp.vdisk.RunWriter;
import io.penstock.amp.vdisk.Vdisk;
import io.penstock.schemas.RunRecipe;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An operation under way, and the hand-over of its blocks to the stream thread.
 *
 * <p>The worker blocks once {@link #MAX_PENDING_BYTES} wait, and asks to be drained before that and
 * when it ends. Its failure crosses over as a {@link Result}, after the blocks that came before it.
 */
public final class Work {
  private static final int WAKE_BYTES = 4 << 20;
  private static final int MAX_PENDING_BYTES = 12 << 20;

  /** How an operation ended. */
  public sealed interface Result {}

  /** Every block of these runs has been handed over, or is in the file of the recipe. */
  public record Finished(Operation.Counts counts, List<RunContents> runs) implements Result {}

  /** Its runs are to be discarded. */
  public record Failed(Throwable cause) implements Result {}

  private final Operation operation;
  private final List<Long> runIds;
  private final Workshop workshop;
  private final @Nullable RunRecipe recipe;
  private @Nullable Future<?> worker;
  // Guarded by this, like the fields below it.
  private Map<Long, List<byte[]>> pending = new HashMap<>();
  private int pendingBytes;
  private boolean watched;
  private boolean closed;
  private @Nullable BlockFile file;
  private @Nullable Result result;

  /**
   * Opens the operation's runs. The workshop's wake-up call must get {@link #drain} called soon.
   */
  public Work(Operation operation, Vdisk vdisk, long transaction, Workshop workshop) {
    this.operation = operation;
    this.workshop = workshop;
    runIds =
        operation.outputs().stream().map(storage -> vdisk.beginRun(storage, transaction)).toList();
    recipe = operation.recipe(runIds.get(0)).orElse(null);
  }

  public List<Long> runIds() {
    return runIds;
  }

  /** Starts the worker and waits a moment, so that small work is done without a wake-up call. */
  public synchronized void start(Duration patience) {
    watched = true;
    worker = workshop.workers().submit(this::run);
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      for (long left = patience.toNanos();
          result == null && left > 0;
          left = deadline - System.nanoTime()) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      List<RunWriter> writers = runIds.stream().map(id -> new RunWriter(destination(id))).toList();
      Operation.Counts counts = operation.run(writers);
      end(new Finished(counts, writers.stream().map(RunWriter::finish).toList()));
    } catch (InterruptedException | RuntimeException | Error e) {
      end(new Failed(e));
    }
  }

  private synchronized Consumer<ByteBuffer> destination(long runId) {
    if (closed) {
      throw new CancellationException();
    }
    if (recipe != null && recipe.getRun() == runId) {
      // Closing the file is what stops this worker if the work is cancelled.
      file = new BlockFile(workshop.spillDirectory());
      return file::append;
    }
    return block -> offer(runId, ByteBuffer.allocate(block.limit()).put(block).array());
  }

  private synchronized void offer(long runId, byte[] block) {
    if (Thread.interrupted()) {
      throw new CancellationException();
    }
    try {
      while (pendingBytes >= MAX_PENDING_BYTES) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new CancellationException();
    }
    pending.computeIfAbsent(runId, id -> new ArrayList<>()).add(block);
    pendingBytes += block.length;
    if (pendingBytes >= WAKE_BYTES) {
      askForDrain();
    }
  }

  private synchronized void end(Result ending) {
    result = ending;
    askForDrain();
    notifyAll();
  }

  private void askForDrain() {
    if (!watched) {
      watched = true;
      workshop.wake().run();
    }
  }

  /** Stores the blocks that are waiting, and returns the result once there is one. */
  public @Nullable Result drain(Vdisk vdisk) {
    Map<Long, List<byte[]>> blocks;
    Result ending;
    synchronized (this) {
      blocks = pending;
      ending = result;
      pending = new HashMap<>();
      pendingBytes = 0;
      watched = false;
      if (ending instanceof Finished finished && recipe != null && file != null) {
        vdisk.deferStoring(recipe, finished.runs().get(0), file);
        file = null;
      }
      notifyAll();
    }
    blocks.forEach(vdisk::append);
    return ending;
  }

  /** Stops the worker if it is still running. The runs stay as they are. */
  public synchronized void close() {
    watched = true;
    if (worker != null && result == null) {
      worker.cancel(true);
    }
    closed = true;
    if (file != null) {
      file.close();
    }
    operation.close();
  }
}
