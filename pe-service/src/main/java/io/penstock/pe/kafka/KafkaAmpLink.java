package io.penstock.pe.kafka;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.pe.commit.AmpLink;
import io.penstock.platform.kafka.KafkaSystem;
import io.penstock.platform.query.AmpLocations;
import io.penstock.platform.service.Threads;
import io.penstock.schemas.Abort;
import io.penstock.schemas.Reply;
import io.penstock.schemas.Step;
import io.penstock.schemas.Topics;
import io.penstock.schemas.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The steps and replies topics. */
final class KafkaAmpLink implements AmpLink {
  private record Awaited(int amp, long transaction, CompletableFuture<Reply> reply) {}

  private final KafkaProducer<String, byte[]> steps;
  private final KafkaConsumer<String, byte[]> replies;
  private final List<TopicPartition> partitions;
  private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();
  private final Map<Integer, String> urls = new ConcurrentHashMap<>();
  private final Map<Integer, Long> blockFloors = new ConcurrentHashMap<>();
  private volatile long epoch;
  private volatile boolean broken;
  private long sequence;

  KafkaAmpLink(KafkaSystem kafka, int amps) {
    // Steps are never transactional: an abandoned transaction would freeze the AMP behind it.
    steps = kafka.producer(Map.of(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE));
    replies =
        kafka.consumer(
            new ByteArrayDeserializer(),
            Map.of(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"));
    partitions =
        IntStream.range(0, amps).mapToObj(amp -> new TopicPartition(Topics.REPLIES, amp)).toList();
  }

  @Override
  public void open(long newEpoch) {
    epoch = newEpoch;
    replies.assign(partitions);
    replies.endOffsets(partitions).forEach(replies::seek);
  }

  /** Hands out replies until interrupted. */
  void listen() {
    while (!Thread.currentThread().isInterrupted()) {
      for (ConsumerRecord<String, byte[]> record : replies.poll(Duration.ofSeconds(1))) {
        Reply reply = Wire.REPLY.decode(record.value());
        if (reply.getEpoch() > epoch) {
          throw new IllegalStateException("Another PE has taken over");
        }
        blockFloors.put(record.partition(), reply.getBlockFloor());
        urls.put(record.partition(), reply.getUrl());
        Awaited step = reply.getEpoch() == epoch ? awaited.remove(reply.getSequence()) : null;
        if (step != null) {
          step.reply().complete(reply);
        }
      }
    }
  }

  /**
   * Returns the lowest offset of its blocks that an AMP needs; all, until it has said otherwise.
   */
  long blockFloor(int amp) {
    return blockFloors.getOrDefault(amp, 0L);
  }

  AmpLocations locations() {
    return new AmpLocations(
        partitions.stream()
            .map(partition -> urls.getOrDefault(partition.partition(), ""))
            .toList());
  }

  @Override
  public synchronized CompletableFuture<Reply> send(int amp, long transaction, Object action) {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    byte[] step = encode(transaction, action);
    awaited.put(sequence, new Awaited(amp, transaction, reply));
    produce(amp, step);
    return reply;
  }

  @Override
  public synchronized void abort(int amp, long transaction) {
    awaited.values().removeIf(step -> step.amp() == amp && step.transaction() == transaction);
    produce(amp, encode(transaction, new Abort()));
  }

  private byte[] encode(long transaction, Object action) {
    byte[] step = Wire.STEP.encode(new Step(epoch, ++sequence, transaction, action));
    if (step.length > Topics.MAX_MESSAGE_BYTES / 2) {
      throw new PenstockException(
          ErrorCode.LIMIT_EXCEEDED,
          "The request needs a step of "
              + step.length
              + " bytes, which is more than an AMP takes.");
    }
    return step;
  }

  private void produce(int amp, byte[] step) {
    if (broken) {
      throw new PenstockException(ErrorCode.UNAVAILABLE, "The PE has lost its way to the AMPs.");
    }
    // A lost step would leave a gap in the AMP's order. A new coordinator sends what matters again.
    var unused =
        steps.send(
            new ProducerRecord<>(Topics.STEPS, amp, null, step),
            (written, failure) -> {
              if (failure != null) {
                broken = true;
                Threads.stopService("sender of steps", failure);
              }
            });
  }
}
