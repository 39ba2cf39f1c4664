package io.penstock.e2e.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.e2e.Workspace;
import io.penstock.e2e.harness.Node;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Workspace.class)
class DemoIT {
  @Test
  void showsTotalsAndRejectsEveryTimeItRuns(Node node) throws IOException {
    for (int run = 0; run < 2; run++) {
      assertThat(node.shell().penstock("demo").succeeded().out())
          .containsPattern("Total Inserts Applied += +[1-9]\\d{5}")
          .containsPattern("North +[1-9]\\d+")
          .contains("2024-02-30", "error table 1]", "error table 2]");
    }
  }
}
