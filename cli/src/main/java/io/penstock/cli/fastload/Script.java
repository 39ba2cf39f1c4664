package io.penstock.cli.fastload;

import io.penstock.cli.script.ScriptLines;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The commands of a run: those of its standard input, and of the files that RUN includes. */
final class Script {
  private static final int MAX_DEPTH = 16;

  private final Deque<CommandReader> readers = new ArrayDeque<>();

  Script(CommandReader main) {
    readers.push(main);
  }

  /** Puts other commands ahead of those that are left. */
  void include(ScriptLines lines) {
    if (readers.size() > MAX_DEPTH) {
      lines.close();
      throw new PenstockException(
          ErrorCode.LIMIT_EXCEEDED, "RUN files nest more than " + MAX_DEPTH + " deep.");
    }
    readers.push(new CommandReader(lines, () -> {}));
  }

  /** Returns the next command, or null at the end. */
  @Nullable Command next() {
    while (!readers.isEmpty()) {
      Command command = readers.element().next();
      if (command != null) {
        return command;
      }
      readers.pop().close();
    }
    return null;
  }
}
