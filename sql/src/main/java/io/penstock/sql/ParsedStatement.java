package io.penstock.sql;

import io.penstock.sql.syntax.Command;

/** One statement of a request, parsed but not yet bound. */
public final class ParsedStatement {
  private final Command command;

  ParsedStatement(Command command) {
    this.command = command;
  }

  Command command() {
    return command;
  }
}
