package io.penstock.e2e.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.api.job.Job;
import io.penstock.api.job.JobState;
import io.penstock.e2e.harness.Await;
import io.penstock.e2e.harness.Checkout;
import io.penstock.e2e.harness.Child;
import io.penstock.e2e.harness.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A running {@code fastload} that cannot get past a chosen point until it is released. Holding back
 * input keeps it in phase 1, and holding back the script's ending keeps it just before phase 2.
 */
public final class HeldLoad implements AutoCloseable {
  private final PaymentLoad load;
  private final Child client;
  private final Optional<Child> feeder;

  private HeldLoad(PaymentLoad load, Optional<Child> feeder) throws IOException {
    this.load = load;
    this.feeder = feeder;
    this.client = load.shell().start(List.of(Checkout.command("fastload")));
    client.type(load.beginning());
  }

  /** Sends half of the input, ending inside a record, through a named pipe. */
  public static HeldLoad inPhase1(PaymentLoad load) throws IOException {
    Path data = Files.move(load.input(), load.input().resolveSibling("whole.txt"));
    load.shell().run("mkfifo", load.input().toString()).succeeded();
    // Builtins do the waiting, so that killing the shell closes the pipe.
    String feed = "exec >\"$1\"; head -c $3 \"$2\"; read -r && exec tail -c +$(($3 + 1)) \"$2\"";
    Child feeder =
        load.shell()
            .start(
                List.of(
                    "bash",
                    "-c",
                    feed,
                    "feed",
                    load.input().toString(),
                    data.toString(),
                    Long.toString(Files.size(data) / 2)));
    HeldLoad held = new HeldLoad(load, Optional.of(feeder));
    held.client.type(PaymentLoad.ENDING);
    return held;
  }

  public static HeldLoad beforePhase2(PaymentLoad load) throws IOException {
    return new HeldLoad(load, Optional.empty());
  }

  public PaymentLoad load() {
    return load;
  }

  public Child client() {
    return client;
  }

  /** Waits until a checkpoint holds part of the input, or all of it if phase 1 is not held. */
  public void awaitCheckpoint(Session session) throws IOException {
    Job job =
        Await.until(
                load + " has a checkpoint",
                () -> {
                  client.checkAlive();
                  return session.jobOf(load.table());
                },
                found ->
                    found.stream()
                        .flatMap(each -> each.inputs().stream())
                        .anyMatch(
                            input -> feeder.isPresent() ? input.records() > 0 : input.complete()))
            .orElseThrow();
    assertThat(job.state()).isEqualTo(JobState.ACQUIRING);
    assertThat(job.inputs().get(0).records() < load.payments().records())
        .isEqualTo(feeder.isPresent());
  }

  /** Lets the client go on, if it still can. */
  public void release() throws IOException {
    if (feeder.isEmpty()) {
      client.type(PaymentLoad.ENDING);
    } else if (feeder.get().isAlive()) {
      feeder.get().type("\n");
    }
  }

  /** Kills the client, unless it has exited, and makes the input a plain file again. */
  @Override
  public void close() throws IOException {
    client.kill();
    if (feeder.isPresent()) {
      feeder.get().kill();
      load.writeInput(load.payments().bytes());
    }
  }
}
