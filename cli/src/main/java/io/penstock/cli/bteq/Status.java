package io.penstock.cli.bteq;

import io.penstock.cli.script.Tokens;
import io.penstock.cli.terminal.ExitCode;
import io.penstock.cli.terminal.Failures;
import io.penstock.core.error.PenstockException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The status values that scripts test, and the severities that errors add to them. */
final class Status {
  private static final Set<Integer> WARNINGS =
      Set.of(2580, 2667, 3534, 3666, 3737, 3747, 3803, 3804, 3805);

  private final Map<Integer, Integer> severities = new HashMap<>();
  private int unknownSeverity = ExitCode.USER_ERROR;
  private long maxError = Long.MAX_VALUE;
  private int errorCode;
  private long activityCount;
  private int errorLevel;
  private boolean exceedsMaxError;

  void succeeded(long count) {
    errorCode = 0;
    activityCount = count;
  }

  void failed(PenstockException failure) {
    errorCode = failure.code().number();
    activityCount = 0;
    int standard;
    if (WARNINGS.contains(errorCode)) {
      standard = ExitCode.WARNING;
    } else {
      standard = ExitCode.of(failure) == ExitCode.FAILURE ? ExitCode.FAILURE : unknownSeverity;
    }
    raise(severities.getOrDefault(errorCode, standard));
  }

  void raise(int severity) {
    errorLevel = Math.max(errorLevel, severity);
    exceedsMaxError |= severity > maxError;
  }

  /** Returns the highest severity so far. */
  int errorLevel() {
    return errorLevel;
  }

  boolean exceedsMaxError() {
    return exceedsMaxError;
  }

  /** Takes the name of a status value, and returns the value. */
  long value(Tokens tokens) {
    if (tokens.accept("ERRORCODE")) {
      return errorCode;
    }
    if (tokens.accept("ACTIVITYCOUNT", "ACTIVITYCO")) {
      return activityCount;
    }
    if (tokens.accept("ERRORLEVEL")) {
      return errorLevel;
    }
    if (Set.of("WARNINGCODE", "INSERTCOUNT", "UPDATECOUNT", "DELETECOUNT")
        .contains(tokens.peekWord())) {
      throw Failures.notImplemented(tokens.peekWord());
    }
    throw tokens.expected("ERRORCODE, ERRORLEVEL or ACTIVITYCOUNT");
  }

  /** Parses what follows MAXERROR. */
  void setMaxError(Tokens tokens) {
    tokens.accept("=");
    maxError =
        tokens.accept("OFF") ? Long.MAX_VALUE : tokens.number("a severity", 0, Long.MAX_VALUE);
  }

  /** Parses what follows ERRORLEVEL. */
  void setSeverities(Tokens tokens) {
    if (tokens.accept("ON")) {
      return;
    }
    if (tokens.accept("OFF")) {
      throw Failures.notImplemented("ERRORLEVEL OFF");
    }
    do {
      if (tokens.accept("UNKNOWN")) {
        unknownSeverity = severity(tokens);
      } else {
        List<Integer> codes = codes(tokens);
        int severity = severity(tokens);
        codes.forEach(code -> severities.put(code, severity));
      }
      tokens.accept(",");
    } while (!tokens.atEnd());
  }

  private static List<Integer> codes(Tokens tokens) {
    boolean listed = tokens.accept("(");
    List<Integer> codes = new ArrayList<>();
    do {
      codes.add((int) tokens.number("an error code", 0, 99_999));
    } while (tokens.accept(","));
    if (listed) {
      tokens.expect(")");
    }
    return codes;
  }

  private static int severity(Tokens tokens) {
    tokens.expect("SEVERITY");
    return (int) tokens.number("a severity", 0, 999);
  }
}
