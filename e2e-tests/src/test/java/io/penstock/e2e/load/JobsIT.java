package io.penstock.e2e.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.api.job.Job;
import io.penstock.api.job.JobState;
import io.penstock.core.error.ErrorCode;
import io.penstock.e2e.Workspace;
import io.penstock.e2e.harness.Deployment;
import io.penstock.e2e.harness.Node;
import io.penstock.e2e.harness.Session;
import io.penstock.e2e.harness.Shell;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Workspace.class)
class JobsIT {
  private static final Payments PAYMENTS = new Payments(20_000);
  private static final int FAILURE = 12;

  private final Node node;

  JobsIT(Node node) {
    this.node = node;
  }

  @Test
  void commandsShowAJobAndEachOfItsRejects() throws IOException {
    Shell shell = node.shell().in(Workspace.directory("rejects"));
    String table = Workspace.database(node) + ".meters";
    Files.writeString(shell.directory().resolve("meters.csv"), "1,10\n2,ten\n\n3\n01,+11\n1,10\n");
    String log =
        shell
            .fastload(
                """
                LOGON %1$s;
                CREATE TABLE %2$s (id INTEGER NOT NULL, kwh INTEGER) UNIQUE PRIMARY INDEX (id);
                SET RECORD VARTEXT "," NOSTOP;
                DEFINE id (VARCHAR(11)), kwh (VARCHAR(11)) FILE = meters.csv;
                BEGIN LOADING %2$s ERRORFILES %2$s_e1, %2$s_e2;
                INSERT INTO %2$s VALUES (:id, :kwh);
                END LOADING;
                LOGOFF;
                """
                    .formatted(Deployment.LOGON, table))
            .succeeded()
            .out();
    assertThat(log).doesNotContain(Deployment.PASSWORD).containsPattern("penstock rejects \\d+");
    String id = log.replaceFirst("(?s).*penstock rejects (\\d+).*", "$1");

    assertThat(shell.penstock("jobs").succeeded().out())
        .containsPattern("(?m)^ *" + id + " +completed .* " + table + " ");
    assertThat(shell.penstock("job", id).succeeded().out())
        .contains("completed", table, "meters.csv")
        .containsPattern("Inserted:? +1\n");
    assertThat(shell.penstock("rejects", id).succeeded().out().lines())
        .satisfiesExactly(
            line -> assertThat(line).endsWith("meters.csv"),
            line -> assertThat(line).matches(" *record 2, field kwh: .+ \\[2679, error table 1]"),
            line -> assertThat(line.strip()).isEqualTo("2,ten"),
            line -> assertThat(line).matches(" *record 4\\b.+ skipped]"),
            line -> assertThat(line.strip()).isEqualTo("3"),
            line -> assertThat(line).matches(" *record 5\\b.+ error table 2]"),
            line -> assertThat(line.strip()).isEqualTo("01,+11"));
  }

  @Test
  void anUnknownJobIsAUserError() throws IOException {
    assertThat(node.shell().penstock("job", "987654").exitedWith(8).err()).contains("987654");
  }

  @Test
  void abortingAPausedJobFreesItsTable() throws IOException {
    PaymentLoad load = new PaymentLoad(node, Target.UPI, PAYMENTS);
    load.shell().fastload(load.beginning() + "LOGOFF;\n").exitedWith(4);
    Job paused = load.job();
    String id = Long.toString(paused.id());
    assertThat(load.shell().penstock("job", id).succeeded().out())
        .contains("paused", paused.nextStep());

    load.shell().penstock("abort", id).succeeded();

    assertThat(load.job().state()).isEqualTo(JobState.ABORTED);
    try (Session session = node.logOn()) {
      assertThat(session.request("SELECT * FROM " + load.table())).isEmpty();
    }
    load.assertExact(load.run());
    assertThat(load.job().id()).isNotEqualTo(paused.id());
  }

  @Test
  void aRestartIsRefusedIfTheLoadedPartOfTheInputChanged() throws IOException {
    PaymentLoad load = new PaymentLoad(node, Target.NOPI, PAYMENTS);
    try (HeldLoad held = HeldLoad.inPhase1(load);
        Session session = node.logOn()) {
      held.awaitCheckpoint(session);
    }
    Job stopped = load.awaitStop();
    assertThat(load.shell().penstock("job", Long.toString(stopped.id())).succeeded().out())
        .contains("interrupted", stopped.stopReason(), stopped.nextStep());
    byte[] changed = PAYMENTS.bytes();
    changed[0] = '7';
    load.writeInput(changed);

    assertThat(load.run().exitedWith(FAILURE).out())
        .contains("error " + ErrorCode.INPUT_CHANGED.number());

    load.writeInput(PAYMENTS.bytes());
    load.assertExact(load.run());
  }

  @Test
  void aSecondLoadIsRefusedWhileTheFirstRuns() throws IOException {
    PaymentLoad load = new PaymentLoad(node, Target.UPI, PAYMENTS);
    try (HeldLoad first = HeldLoad.beforePhase2(load);
        Session session = node.logOn()) {
      first.awaitCheckpoint(session);

      assertThat(load.run().exitedWith(FAILURE).out())
          .contains("error " + ErrorCode.TABLE_BEING_LOADED.number());

      first.release();
      load.assertExact(first.client().finish());
    }
  }
}
