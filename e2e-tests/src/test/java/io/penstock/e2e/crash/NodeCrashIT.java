package io.penstock.e2e.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.api.job.JobState;
import io.penstock.e2e.Workspace;
import io.penstock.e2e.harness.Await;
import io.penstock.e2e.harness.Directories;
import io.penstock.e2e.harness.Node;
import io.penstock.e2e.harness.Session;
import io.penstock.e2e.load.PaymentLoad;
import io.penstock.e2e.load.Payments;
import io.penstock.e2e.load.Target;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Kills the whole local node, broker and all. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NodeCrashIT {
  private static final int RECORDS = 100_000;
  private static final int MAX_TRIES = 3;
  private static final List<PaymentLoad> FINISHED = new ArrayList<>();

  private static Node node;

  @BeforeAll
  static void start() throws IOException {
    node = Workspace.node("node-crash");
    node.up();
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void killedInPhase1() throws IOException {
    try (SideBySide loads = SideBySide.inPhase1(node, new Payments(RECORDS))) {
      long killed = kill();
      loads.release();
      assertThat(loads.exitCodes()).containsOnly(12);

      assertThat(node.shell().penstock("jobs").succeeded().out())
          .contains(loads.loads().get(0).table().toString());

      assertThat(node.address().pid()).isNotEqualTo(killed);
      loads.assertExactAfterRerun();
      FINISHED.addAll(loads.loads());
    }
  }

  /**
   * Nothing outside the node can hold its phase 2, so the kill races the commit. A kill that comes
   * too late must leave exact loads too, and is tried again with more rows.
   */
  @Test
  void killedInPhase2() throws IOException {
    boolean landed = false;
    for (int tries = 0; tries < MAX_TRIES && !landed; tries++) {
      try (SideBySide loads = SideBySide.beforePhase2(node, new Payments(RECORDS << tries))) {
        List<JobState> before = loads.enterPhase2();
        kill();
        loads.exitCodes();

        node.up();

        try (Session session = node.logOn()) {
          landed =
              before.stream().allMatch(JobState.APPLYING::equals)
                  && !loads.states(session).contains(JobState.COMPLETED);
        }
        loads.assertExactAfterRerun();
        FINISHED.addAll(loads.loads());
      }
    }
    assertThat(landed).as("a kill came after phase 2 began and before either commit").isTrue();
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void tablesAndAHalfDoneLoadComeBackAfterTheStateDirectoryIsDeleted() throws IOException {
    PaymentLoad whole = new PaymentLoad(node, Target.UPI, new Payments(RECORDS / 10));
    whole.run().succeeded();
    FINISHED.add(whole);
    try (SideBySide loads = SideBySide.inPhase1(node, whole.payments())) {
      kill();
      loads.release();
      assertThat(loads.exitCodes()).containsOnly(12);
      Path state = node.home().directory().resolve("state");
      assertThat(state).isNotEmptyDirectory();
      Directories.delete(state);

      node.up();

      for (PaymentLoad load : FINISHED) {
        load.assertStored();
      }
      loads.assertExactAfterRerun();
    }
  }

  /** Returns the process id, once the dead node has let go of its lock. */
  private static long kill() throws IOException {
    ProcessHandle process = node.process();
    assertThat(process.destroyForcibly()).isTrue();
    try (FileChannel lock = FileChannel.open(node.home().lockFile())) {
      Await.until("the node is gone", () -> lock.tryLock(0, Long.MAX_VALUE, true) != null);
    }
    return process.pid();
  }
}
