package io.penstock.cli.fastload;

import io.penstock.api.job.Job;
import io.penstock.api.job.Totals;
import io.penstock.cli.terminal.CopyFile;
import io.penstock.cli.terminal.Failures;
import io.penstock.cli.terminal.Installation;
import io.penstock.cli.terminal.Invocation;
import io.penstock.cli.terminal.Text;
import io.penstock.cli.terminal.Timestamps;
import io.penstock.core.error.PenstockException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * FastLoad's log. Wrappers parse it by word and by column, so the spacing is part of the format.
 */
final class LoadLog {
  private static final String INDENT = "     ";
  private static final int BOX_WIDTH = 65;
  private static final int TOTAL_LABEL_WIDTH = 32;

  private final Invocation invocation;
  private final PrintStream out;
  private final boolean brief;
  private final @Nullable CopyFile errorCopy;
  private final LocalDateTime started = Timestamps.now();
  private int commands;

  LoadLog(Invocation invocation, boolean brief, @Nullable CopyFile errorCopy) {
    this.invocation = invocation;
    this.out = invocation.out();
    this.brief = brief;
    this.errorCopy = errorCopy;
  }

  void banner() {
    box("FASTLOAD UTILITY     VERSION " + Installation.version(), "PLATFORM PENSTOCK");
    message("Processing starting at: " + Timestamps.full(started));
  }

  /** Marks the start of a phase. */
  void section(String title) {
    if (!brief) {
      out.println();
      box(title);
    }
  }

  void prompt() {
    if (invocation.interactive()) {
      out.print("\nFastLoad - Enter your command:\n");
      out.flush();
    }
  }

  void echo(Command command) {
    out.println();
    out.println(Text.zeroPadded(++commands, 4) + " " + command.echo().replace("\n", "\n" + INDENT));
    out.println();
    out.flush();
  }

  void message(String text) {
    out.println(stamped(text));
    out.flush();
  }

  /** Prints a message that {@code -b} leaves out. */
  void progress(String text) {
    if (!brief) {
      message(text);
    }
  }

  void detail(String text) {
    out.println(text.isEmpty() ? "" : INDENT + Text.printable(text));
  }

  /** Reports a database error that the script may go on from. */
  void databaseNotice(PenstockException failure) {
    message(describe(failure));
  }

  void failure(PenstockException failure) {
    describe(failure).lines().forEach(this::error);
  }

  void error(String text) {
    message(text);
    if (errorCopy != null) {
      errorCopy.append(stamped(text));
    }
  }

  /** Prints the totals, and returns whether they reached the log. */
  boolean totals(Job job, boolean rangeGiven, boolean errorTablesKept) {
    Totals totals = job.totals();
    String dropped = errorTablesKept ? "" : "  ---- Table has been dropped";
    message("END LOADING COMPLETE");
    out.println();
    total("Total Records Read", totals.read(), "");
    if (rangeGiven || totals.skippedByRange() > 0) {
      total(" - skipped by RECORD command", totals.skippedByRange(), "");
      total(
          " - sent to the RDBMS",
          totals.read() - totals.skippedByRange() - totals.skippedAsBad(),
          "");
    }
    total("Total Error Table 1", totals.errorTable1(), totals.errorTable1() == 0 ? dropped : "");
    total("Total Error Table 2", totals.errorTable2(), totals.errorTable2() == 0 ? dropped : "");
    total("Total Inserts Applied", totals.inserted(), "");
    total("Total Duplicate Rows", totals.duplicates(), "");
    out.println();
    rejects(job);
    return !out.checkError();
  }

  /** Says where the job stands after a pause or an error. */
  void stopped(Job job) {
    rejects(job);
    message(
        "Job "
            + job.id()
            + " is "
            + job.state().name().toLowerCase(Locale.ROOT)
            + (job.nextStep() == null ? "" : ". " + job.nextStep()));
  }

  void footer(int highestCode, boolean paused) {
    long centis =
        ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 10;
    message(
        "Total processor time used = '"
            + centis / 100
            + "."
            + Text.zeroPadded(centis % 100, 2)
            + " Seconds'");
    detail(".        Start : " + Timestamps.full(started));
    detail(".        End   : " + Timestamps.full(Timestamps.now()));
    detail(".        Highest return code encountered = '" + highestCode + "'.");
    message(paused ? "FastLoad Paused" : "FDL4818 FastLoad Terminated");
  }

  private void rejects(Job job) {
    Totals totals = job.totals();
    if (totals.skippedAsBad() > 0) {
      total("Bad records skipped", totals.skippedAsBad(), "");
    }
    if (totals.cut() > 0) {
      total("Rows with text cut to fit", totals.cut(), "");
    }
    if (totals.skippedAsBad() + totals.cut() + totals.errorTable1() + totals.errorTable2() > 0) {
      detail("To see each record and its reason: penstock rejects " + job.id());
      out.println();
    }
  }

  private void total(String label, long count, String note) {
    detail(Text.alignLeft(label, TOTAL_LABEL_WIDTH) + "=  " + count + note);
  }

  private void box(String... lines) {
    String edge = "=".repeat(BOX_WIDTH + 2);
    String blank = "=" + " ".repeat(BOX_WIDTH) + "=";
    detail(edge);
    detail(blank);
    for (String line : lines) {
      detail("=" + Text.alignLeft("          " + line, BOX_WIDTH) + "=");
    }
    detail(blank);
    detail(edge);
    out.println();
  }

  private static String describe(PenstockException failure) {
    String label = Failures.hasTeradataCode(failure) ? "RDBMS error " : "Penstock error ";
    return label + failure.code().number() + ": " + failure.getMessage();
  }

  private static String stamped(String text) {
    return "**** " + Timestamps.time(Timestamps.now()) + " " + Text.printable(text);
  }
}
