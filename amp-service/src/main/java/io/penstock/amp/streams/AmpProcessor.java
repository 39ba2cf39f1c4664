package io.penstock.amp.streams;

import static java.util.Objects.requireNonNull;

import io.penstock.amp.step.Amp;
import io.penstock.amp.vdisk.Vdisk;
import io.penstock.amp.work.Rebuilder;
import io.penstock.amp.work.Workshop;
import io.penstock.schemas.Reply;
import io.penstock.schemas.Wire;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs an {@link Amp} as a Kafka Streams task. Replies are keyed by the AMP's number. */
final class AmpProcessor implements Processor<byte[], byte[], Integer, byte[]> {
  static final String STORE = "vdisk";

  private static final Logger LOG = Logger.getLogger(AmpProcessor.class);
  private static final Duration TICK = Duration.ofSeconds(1);

  private record Running(int number, Vdisk vdisk, Amp amp) {}

  private final HostedVdisks hosted;
  private final IntFunction<Workshop> workshops;
  private final String url;
  private @Nullable ProcessorContext<Integer, byte[]> context;
  private @Nullable Running running;

  AmpProcessor(HostedVdisks hosted, IntFunction<Workshop> workshops, String url) {
    this.hosted = hosted;
    this.workshops = workshops;
    this.url = url;
  }

  @Override
  public void init(ProcessorContext<Integer, byte[]> taskContext) {
    context = taskContext;
    taskContext.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, now -> amp().tick());
    workshops.apply(taskContext.taskId().partition()).wake().run();
  }

  @Override
  public void process(Record<byte[], byte[]> step) {
    amp().accept(Wire.STEP.decode(step.value()));
  }

  /** Opens the vdisk on first use, because that writes, and init is outside any transaction. */
  private Amp amp() {
    if (running == null) {
      ProcessorContext<Integer, byte[]> task = requireNonNull(context);
      int number = task.taskId().partition();
      Workshop workshop = workshops.apply(number);
      Vdisk vdisk = new Vdisk(new StreamsStore(task.getStateStore(STORE)), new Rebuilder(workshop));
      Consumer<Reply> replies =
          reply -> {
            task.forward(
                new Record<>(number, Wire.REPLY.encode(reply), task.currentSystemTimeMs()));
            task.commit();
          };
      running = new Running(number, vdisk, new Amp(vdisk, workshop, url, replies));
      hosted.add(number, vdisk);
      LOG.infof("AMP %d is running", number);
    }
    return running.amp();
  }

  @Override
  public void close() {
    if (running != null) {
      hosted.remove(running.number(), running.vdisk());
      running.amp().close();
      running = null;
    }
  }
}
