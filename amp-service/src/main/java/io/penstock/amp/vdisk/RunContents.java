package io.penstock.amp.vdisk;

import java.util.Arrays;

/**
 * What a run holds.
 *
 * @param firstKeys the key of each block's first entry; empty if there is no more than one block
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once built.
public record RunContents(int blocks, long rows, long deletions, long bytes, long[] firstKeys) {
  /** Describes a run that nobody can read, of which only the blocks to delete matter. */
  static RunContents unfinished(int blocks) {
    return new RunContents(blocks, 0, 0, 0, new long[0]);
  }

  public boolean sameAs(RunContents other) {
    return blocks == other.blocks
        && rows == other.rows
        && bytes == other.bytes
        && Arrays.equals(firstKeys, other.firstKeys);
  }

  /** Returns the first block that can hold entries of this key. */
  int firstBlockFor(long key) {
    int low = 0;
    int high = firstKeys.length;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (Long.compareUnsigned(firstKeys[middle], key) < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
