package io.penstock.sql.run;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The room that each stage of a run has.
 *
 * @param spillDirectory null on an AMP, whose steps never spill
 */
public record Workspace(long budgetBytes, @Nullable Path spillDirectory) {
  private static final int OBJECT_BYTES = 48;

  /** Estimates the heap that a row takes. */
  static long bytesOf(@Nullable Object[] row) {
    long bytes = OBJECT_BYTES;
    for (Object value : row) {
      bytes += OBJECT_BYTES;
      if (value instanceof String text) {
        bytes += 2L * text.length();
      } else if (value instanceof byte[] binary) {
        bytes += binary.length;
      }
    }
    return bytes;
  }
}
