package io.penstock.cli.fastload;

import io.penstock.cli.script.CharsetChoice;
import io.penstock.cli.script.Flags;
import io.penstock.cli.script.ScriptLines;
import io.penstock.cli.terminal.CopyFile;
import io.penstock.cli.terminal.ExitCode;
import io.penstock.cli.terminal.Failures;
import io.penstock.cli.terminal.Installation;
import io.penstock.cli.terminal.Invocation;
import io.penstock.core.record.SessionCharset;
import java.util.List;

/** The {@code fastload} command. */
public final class FastLoad {
  private static final String USAGE =
      """
      Usage: fastload [flags] < script

        -c charset   character set of the data and the script
        -i charset   character set of the script, if it differs
        -r command   run this command first, such as '.RUN logon.txt'
        -e file      also write error messages to this file
        -b           brief log
        -V           print the version
        -M n, -N n, -s n, -t n, -v   accepted, and without effect
      """;

  private FastLoad() {}

  /** Runs the script on standard input, and returns the exit code. */
  public static int run(List<String> arguments, Invocation invocation) {
    Flags flags = Flags.parse(arguments, "cireMNst", "bvVh");
    if (flags.has('h') || flags.has('V')) {
      invocation
          .out()
          .print(flags.has('h') ? USAGE : "fastload (Penstock) " + Installation.version() + "\n");
      return ExitCode.CLEAN;
    }
    if (!flags.operands().isEmpty()) {
      throw Failures.usage("The script comes on standard input: fastload < script");
    }
    CharsetChoice charsets = new CharsetChoice(flags.value('c'), flags.value('i'));
    String errorFile = flags.value('e');
    LoadLog log =
        new LoadLog(
            invocation,
            flags.has('b'),
            errorFile == null ? null : CopyFile.create(invocation.file(errorFile)));
    Script script =
        new Script(
            new CommandReader(
                new ScriptLines("the script", invocation.in(), charsets), log::prompt));
    String first = flags.value('r');
    if (first != null) {
      script.include(ScriptLines.of("the -r flag", first));
    }
    log.banner();
    if (charsets.script() == SessionCharset.UTF16) {
      log.message("The script is read as UTF16; -i names another encoding for it");
    }
    return new Interpreter(invocation, script, log, charsets).run();
  }
}
