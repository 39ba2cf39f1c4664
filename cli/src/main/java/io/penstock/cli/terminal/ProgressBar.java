package io.penstock.cli.terminal;

import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;

/** One line on standard error that shows how far an input has been sent, if that is a terminal. */
public final class ProgressBar implements AutoCloseable {
  private static final int CELLS = 24;
  private static final Duration REDRAW_INTERVAL = Duration.ofMillis(100);
  private static final String ERASE_LINE = "\r\033[K";

  private final Invocation invocation;
  private final OptionalLong totalBytes;
  private final long startedNanos = System.nanoTime();
  private long drawnNanos;
  private boolean visible;

  public ProgressBar(Invocation invocation, OptionalLong totalBytes) {
    this.invocation = invocation;
    this.totalBytes = totalBytes;
  }

  public void show(long bytes, long records) {
    long now = System.nanoTime();
    if (!invocation.showsProgress() || (visible && now - drawnNanos < REDRAW_INTERVAL.toNanos())) {
      return;
    }
    String bar = "";
    if (totalBytes.orElse(0) > 0) {
      int percent = (int) Math.min(100, bytes * 100 / totalBytes.getAsLong());
      bar = "[" + Text.alignLeft("#".repeat(percent * CELLS / 100), CELLS) + "] " + percent + "%  ";
    }
    double seconds = (now - startedNanos) / 1e9;
    invocation
        .err()
        .print(
            ERASE_LINE
                + bar
                + String.format(
                    Locale.US, "%,d records  %.1f MB/s", records, bytes / 1e6 / seconds));
    drawnNanos = now;
    visible = true;
  }

  /** Takes the bar off the screen, to make way for other output. */
  public void hide() {
    if (visible) {
      invocation.err().print(ERASE_LINE);
      visible = false;
    }
  }

  @Override
  public void close() {
    hide();
  }
}
