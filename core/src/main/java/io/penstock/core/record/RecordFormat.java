package io.penstock.core.record;

import org.jspecify.annotations.Nullable;

/**
 * How an input is divided into records.
 *
 * @param delimited set for VARTEXT only
 */
public record RecordFormat(Framing framing, @Nullable Delimited delimited) {

  /** FastLoad's five formats, and FORMATTED with the 4-byte lengths of files with 1 MB rows. */
  public enum Framing {
    FORMATTED,
    FORMATTED4,
    BINARY,
    TEXT,
    UNFORMATTED,
    VARTEXT
  }

  /** Whether delimited fields are quoted. */
  public enum Quoting {
    NO,
    OPTIONAL,
    YES
  }

  /** Which ends of a delimited field lose their pad characters. */
  public enum Trim {
    NONE,
    LEADING,
    TRAILING,
    BOTH
  }

  /**
   * The options of VARTEXT.
   *
   * @param noStop whether a bad record is skipped instead of ending the job
   */
  public record Delimited(
      String delimiter,
      Quoting quoting,
      String openQuote,
      String closeQuote,
      Trim trim,
      String pad,
      boolean noStop) {

    public static Delimited by(String delimiter) {
      return new Delimited(delimiter, Quoting.NO, "\"", "\"", Trim.NONE, " ", false);
    }
  }
}
