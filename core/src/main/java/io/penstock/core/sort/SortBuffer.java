package io.penstock.core.sort;

import io.penstock.core.block.BlockCursor;
import io.penstock.core.block.EntryCursor;
import io.penstock.core.block.EntrySink;
import io.penstock.core.block.ForwardingCursor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Entries in memory. Row hashes are dealt into shards that each fit a core's cache, so sorting one
 * and reading it in order seldom waits for main memory. Larger keys all share the last shard.
 */
final class SortBuffer implements EntrySink {
  private static final int SHARD_BITS = 8;
  private static final int SHARDS = 1 << SHARD_BITS;

  private final TieBreak ties;
  private final @Nullable Shard[] shards = new Shard[SHARDS];
  private long bytes;

  SortBuffer(TieBreak ties) {
    this.ties = ties;
  }

  @Override
  public void add(long key, long id, byte[] row, int offset, int length) {
    int position = (int) Math.min(SHARDS - 1, key >>> (Integer.SIZE - SHARD_BITS));
    Shard shard = shards[position];
    if (shard == null) {
      shard = new Shard(ties);
      shards[position] = shard;
    }
    bytes += shard.add(key, id, row, offset, length);
  }

  long bytes() {
    return bytes;
  }

  /** Returns the entries in order, letting go of each shard as it goes. Call it once. */
  EntryCursor sorted() {
    return new ForwardingCursor() {
      private final BlockCursor entry = new BlockCursor(() -> null);
      private Shard shard = new Shard(ties);
      private int nextShard;

      @Override
      public boolean next() {
        while (!shard.readNext(entry)) {
          if (nextShard == SHARDS) {
            return false;
          }
          shard = Objects.requireNonNullElse(shards[nextShard], shard);
          shards[nextShard++] = null;
        }
        return true;
      }

      @Override
      protected EntryCursor current() {
        return entry;
      }
    };
  }
}
