package io.penstock.ingest.convert;

import static java.util.Objects.requireNonNull;

import io.penstock.api.upload.OpenUpload;
import io.penstock.ingest.block.BlockSender;
import io.penstock.platform.load.UploadGrant;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Converts the stretches of one input on all cores. Any thread may call it. */
public final class Converters {
  private final Supplier<StretchConverter> newConverter;
  private final Executor workers;
  private final int amps;
  private final Queue<StretchConverter> idle = new ConcurrentLinkedQueue<>();
  private final AtomicInteger turn;
  private volatile int fieldCount;

  /** Fails if the plan cannot work, whatever the input holds. */
  public Converters(OpenUpload upload, UploadGrant grant, BlockSender sender, Executor workers) {
    newConverter = () -> new StretchConverter(upload, grant, sender);
    this.workers = workers;
    amps = grant.buckets().amps();
    turn = new AtomicInteger((int) (upload.job() + grant.input()));
    fieldCount = requireNonNull(grant.resumeFrom()).fieldCount();
    idle.add(newConverter.get());
  }

  /** Returns how many fields the first record loaded has, or 0 if there has been none. */
  public int fieldCount() {
    return fieldCount;
  }

  /** Starts converting. The first call must be for the first stretch to be loaded. */
  public CompletableFuture<Converted> submit(Stretch stretch) {
    for (int record = stretch.from(); fieldCount == 0 && record < stretch.to(); record++) {
      int first = record;
      if (!stretch.records().isBlank(first)) {
        fieldCount = withConverter(converter -> converter.fieldCount(stretch.records(), first));
      }
    }
    int amp = Math.floorMod(turn.getAndIncrement(), amps);
    return CompletableFuture.supplyAsync(
        () -> withConverter(converter -> converter.convert(stretch, fieldCount, amp)), workers);
  }

  /** Lets go of the buffers of the converters that are not at work. */
  public void trim() {
    idle.clear();
  }

  private <T> T withConverter(Function<StretchConverter, T> use) {
    StretchConverter converter = Objects.requireNonNullElseGet(idle.poll(), newConverter);
    T result = use.apply(converter);
    // One that threw may hold half a stretch, and is not used again.
    idle.add(converter);
    return result;
  }
}
