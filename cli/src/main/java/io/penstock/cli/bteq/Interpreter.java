package io.penstock.cli.bteq;

import io.penstock.cli.script.Logons;
import io.penstock.cli.script.ScriptLines;
import io.penstock.cli.script.Tokens;
import io.penstock.cli.terminal.ExitCode;
import io.penstock.cli.terminal.Failures;
import io.penstock.cli.terminal.Invocation;
import io.penstock.cli.terminal.Text;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a BTEQ script, each instruction as soon as it has been read. It carries on after errors. */
final class Interpreter {
  private final Invocation invocation;
  private final Script script;
  private final Settings settings;
  private final BteqLog log;
  private final Status status = new Status();
  private final Flow flow = new Flow(status);
  private final Requests requests;
  private boolean finished;
  private OptionalLong requestedCode = OptionalLong.empty();

  Interpreter(Invocation invocation, Script script, Settings settings, BteqLog log) {
    this.invocation = invocation;
    this.script = script;
    this.settings = settings;
    this.log = log;
    this.requests = new Requests(invocation, settings, status, log);
  }

  /** Returns the exit code. */
  int run() {
    while (!finished) {
      step();
      if (!finished && status.exceedsMaxError()) {
        log.status("Exiting because of MAXERROR.");
        finished = true;
      }
    }
    requests.logOff();
    requests.endExport();
    long code = requestedCode.orElse(status.errorLevel());
    log.status("Exiting BTEQ...");
    log.status("RC (return code) = " + code + " ");
    return (int) (code & 0xFF);
  }

  private void step() {
    Instruction instruction = null;
    try {
      instruction = script.next();
      if (instruction == null) {
        endOfInput();
        return;
      }
      log.echo(instruction);
      execute(instruction);
    } catch (RuntimeException e) {
      PenstockException failure = PenstockException.from(e);
      log.error(failure.getMessage() + (instruction == null ? "" : " (" + script.place() + ")"));
      status.raise(ExitCode.of(failure));

      finished =
          (derails(instruction, failure) && !invocation.interactive())
              || (instruction == null && failure.code() == ErrorCode.UNREADABLE_INPUT);
    }
    if (!finished) {
      log.ruler();
    }
  }

  /** Returns whether the rest of a script could no longer do what its author meant. */
  private static boolean derails(@Nullable Instruction instruction, PenstockException failure) {
    return instruction == null
        || failure.code() == ErrorCode.NOT_SUPPORTED
        // The line after an unfinished logon may be its password, which must not be echoed.
        || (instruction instanceof Instruction.Command command
            && Set.of("LOGON", "QUIT", "EXIT").contains(command.name()));
  }

  private void endOfInput() {
    if (flow.target() != null) {
      log.warning("The label " + flow.target() + " was not found.");
    }
    log.warning("EOF on INPUT stream.");
    finished = true;
  }

  private void execute(Instruction instruction) {
    if (instruction instanceof Instruction.Command command && flow.steer(command)) {
      return;
    }
    if (flow.skips()) {
      log.status("Skipped.");
    } else if (instruction instanceof Instruction.Request request) {
      requests.send(request.sql());
    } else if (instruction instanceof Instruction.Command command) {
      obey(command.name(), new Tokens(command.arguments()));
    } else if (instruction instanceof Instruction.Conditional conditional
        && StatusTest.holds(new Tokens(conditional.test()), status)) {
      log.echo(conditional.action());
      execute(conditional.action());
    }
  }

  private void obey(String name, Tokens tokens) {
    switch (name) {
      case "LOGON" -> requests.logOn(tokens);
      case "LOGMECH" -> Logons.checkMechanism(tokens);
      case "LOGOFF" -> requests.logOff();
      case "EXPORT" -> requests.export(tokens);
      case "MAXERROR" -> status.setMaxError(tokens);
      case "ERRORLEVEL" -> status.setSeverities(tokens);
      case "REMARK" ->
          log.line(
              " "
                  + Text.printableLines(
                      (tokens.atString() ? tokens.string("the remark") : tokens.rest())
                          .replace("//", "\n ")));
      case "OS" -> invocation.shell(tokens.rest());
      case "RUN" -> runFile(tokens);
      case "QUIT", "EXIT" -> quit(tokens);
      default -> {
        if (!CommandNames.isKnown(name)) {
          throw new PenstockException(
              ErrorCode.SYNTAX_ERROR, "Unrecognized command '" + name + "'.");
        }
        if (!settings.apply(name, tokens)) {
          throw Failures.notImplemented("The BTEQ command " + name);
        }
      }
    }
    tokens.expectEnd();
  }

  private void runFile(Tokens tokens) {
    if (tokens.accept("DDNAME", "DD")) {
      throw Failures.notImplemented("RUN DDNAME");
    }
    tokens.expect("FILE");
    tokens.accept("=");
    Path file = invocation.file(tokens.raw("a file name", ", \t"));
    long skip = 0;
    tokens.accept(",");
    if (tokens.accept("SKIP")) {
      tokens.accept("=");
      skip = tokens.number("a number of lines", 0, Long.MAX_VALUE);
    }
    tokens.expectEnd();
    ScriptLines lines = ScriptLines.open(file, settings.charsets);
    script.switchTo(lines);
    while (skip > 0 && lines.next() != null) {
      skip--;
    }
  }

  private void quit(Tokens tokens) {
    if (!tokens.atEnd()) {
      boolean bracketed = tokens.accept("(");
      long sign = tokens.accept("-") ? -1 : 1;
      long code =
          tokens.atNumber()
              ? tokens.number("a return code", 0, Integer.MAX_VALUE)
              : status.value(tokens);
      if (bracketed) {
        tokens.expect(")");
      }
      tokens.expectEnd();
      requestedCode = OptionalLong.of(sign * code);
    }
    finished = true;
  }
}
