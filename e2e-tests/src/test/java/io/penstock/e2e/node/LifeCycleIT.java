package io.penstock.e2e.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.penstock.api.Json;
import io.penstock.api.SystemStatus;
import io.penstock.e2e.Workspace;
import io.penstock.e2e.harness.Checkout;
import io.penstock.e2e.harness.Child;
import io.penstock.e2e.harness.Http;
import io.penstock.e2e.harness.Node;
import io.penstock.e2e.harness.Shell;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifeCycleIT {
  @Test
  void racingCommandsGetOneNodeWhichDownStops() throws IOException {
    try (Node node = Workspace.node("life-cycle")) {
      Shell shell = node.shell();
      assertThat(status(shell).path("state").asText()).isEqualTo("down");

      List<String> up = List.of(Checkout.command("penstock"), "up");
      try (Child first = shell.start(up);
          Child second = shell.start(up)) {
        assertThat(List.of(first.finish(), second.finish()))
            .allSatisfy(
                outcome ->
                    assertThat(outcome.succeeded().out()).contains("pid " + node.address().pid()))
            .filteredOn(outcome -> outcome.err().contains("Starting the local node"))
            .hasSize(1);
      }

      ProcessHandle process = node.process();
      JsonNode running = status(shell);
      assertThat(running.path("pid").asLong()).isEqualTo(process.pid());
      assertThat(
              new Http(running.path("url").asText(), node.secret())
                  .get("/v1/status", SystemStatus.class))
          .isEqualTo(new SystemStatus(true, 4));
      assertThat(running.path("kafka").asText()).startsWith("127.0.0.1:");
      assertThat(Path.of(running.path("kafkaConfig").asText())).isRegularFile();

      node.down();

      assertThat(status(shell).path("state").asText()).isEqualTo("down");
      assertThatThrownBy(
              () -> new Http(running.path("url").asText(), null).send("GET", "/v1/status", null))
          .isInstanceOf(ConnectException.class);
      assertThat(node.down().out()).contains("not running");
    }
  }

  private static JsonNode status(Shell shell) throws IOException {
    return Json.MAPPER.readTree(shell.penstock("status", "--json").out());
  }
}
