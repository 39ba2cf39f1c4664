package io.penstock.cli.fastload;

/** The first words of FastLoad's commands. */
enum Verb {
  AXSMOD,
  BEGIN,
  CHECKPOINT,
  CLEAR,
  DATEFORM,
  DEFINE,
  END,
  ERRLIMIT,
  HELP,
  INSERT,
  LOGDATA,
  LOGMECH,
  LOGOFF,
  LOGON,
  NOTIFY,
  OS,
  RECORD,
  RUN,
  SESSIONS,
  SET,
  SHOW,
  SLEEP,
  TENACITY,
  /** A statement for the database, which {@link LoadSql} may still refuse. */
  SQL,
  UNKNOWN;

  /** Returns the verb that an upper-case word spells or abbreviates. */
  static Verb of(String word) {
    return switch (word) {
      case "DEF" -> DEFINE;
      case "INS" -> INSERT;
      case "LOG" -> LOGON;
      case "QUIT", "EXIT" -> LOGOFF;
      case "SESSION" -> SESSIONS;
      case "CREATE",
          "CT",
          "DATABASE",
          "DELETE",
          "DEL",
          "DROP",
          "SELECT",
          "SEL",
          "UPDATE",
          "UPD",
          "MERGE",
          "ALTER",
          "COLLECT",
          "GRANT",
          "REPLACE",
          "RELEASE",
          "EXEC",
          "CALL" ->
          SQL;
      case "SQL" -> UNKNOWN;
      default -> {
        for (Verb verb : values()) {
          if (verb.name().equals(word)) {
            yield verb;
          }
        }
        yield UNKNOWN;
      }
    };
  }
}
