package io.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Whatever a script holds, an interpreter ends with a message of its own and never a crash. */
class MangledScriptTest extends CommandFixture {
  private static final List<String> PIECES =
      List.of(
          "\n",
          "\n.",
          "\n.",
          ";",
          ";\n",
          " ",
          "'",
          "\"",
          "/*",
          "*/",
          "--",
          "-\n",
          "(",
          ")",
          ",",
          "=",
          "*",
          "1",
          "99999999999999999999",
          "é",
          "\0",
          "DEFINE a (",
          "DEFINE ",
          "VARCHAR(",
          "DECIMAL",
          "NULLIF ",
          "SET ",
          "RECORD ",
          "VARTEXT ",
          "QUOTE ",
          "BEGIN LOADING ",
          "ERRORFILES ",
          "INSERT ",
          "FILE=",
          "SHOW ",
          "IF ",
          "ERRORCODE ",
          "THEN ",
          "ELSE ",
          "ENDIF ",
          "GOTO ",
          "LABEL ",
          "WIDTH ",
          "SEPARATOR ",
          "ERRORLEVEL ",
          "SESSION ",
          "CHARSET ",
          "REMARK ",
          "LOGMECH ");

  @Test
  void failsOnlyWithItsOwnErrors() {
    long seed = new Random().nextLong();
    Random random = new Random(seed);
    interactive = true;
    for (int i = 0; i < 1000; i++) {
      String script =
          random
              .ints(random.nextInt(30), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      for (String program : List.of("fastload", "bteq")) {
        Outcome outcome = run(program, script);
        assertThat(outcome.out() + outcome.err())
            .as("seed %d, script %s", seed, script)
            .doesNotContain("Internal error")
            .contains("return code");
      }
    }
  }
}
