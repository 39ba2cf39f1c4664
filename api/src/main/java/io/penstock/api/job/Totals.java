package io.penstock.api.job;

/**
 * The counts of a load. Records sent are {@code read - skippedByRange - skippedAsBad}.
 *
 * @param skippedByRange records before the first that RECORD asks for
 * @param skippedAsBad records that NOSTOP passed over
 * @param cut rows loaded with text cut to fit
 */
public record Totals(
    long read,
    long skippedByRange,
    long skippedAsBad,
    long cut,
    long errorTable1,
    long errorTable2,
    long inserted,
    long duplicates) {

  public static final Totals ZERO = new Totals(0, 0, 0, 0, 0, 0, 0, 0);

  public Totals plus(Totals other) {
    return new Totals(
        read + other.read,
        skippedByRange + other.skippedByRange,
        skippedAsBad + other.skippedAsBad,
        cut + other.cut,
        errorTable1 + other.errorTable1,
        errorTable2 + other.errorTable2,
        inserted + other.inserted,
        duplicates + other.duplicates);
  }
}
