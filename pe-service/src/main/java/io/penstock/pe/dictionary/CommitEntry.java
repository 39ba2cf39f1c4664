package io.penstock.pe.dictionary;

import java.util.List;

/**
 * The decision to commit a transaction. It stays in the log until every AMP has applied it.
 *
 * @param amps those that staged runs for it, or hold storage that it drops
 */
public record CommitEntry(
    long transaction, long version, List<Integer> amps, List<Long> droppedStorage)
    implements Entry {
  static final String PREFIX = "commit/";

  @Override
  public String key() {
    return PREFIX + version;
  }
}
