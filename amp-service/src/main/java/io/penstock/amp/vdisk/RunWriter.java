package io.penstock.amp.vdisk;

import io.penstock.core.block.BlockBuilder;
import io.penstock.core.block.EntrySink;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Cuts entries, given in (key, id) order, into the blocks of a run. One worker owns a writer. */
public final class RunWriter implements EntrySink {
  private static final int BLOCK_BYTES = 64 << 10;

  private final Consumer<ByteBuffer> blocks;
  private final BlockBuilder block = new BlockBuilder(1024);
  private final LongStream.Builder firstKeys = LongStream.builder();
  private int blockCount;
  private long rows;
  private long deletions;
  private long bytes;

  /** A block's buffer is used again once {@code blocks} has returned. */
  public RunWriter(Consumer<ByteBuffer> blocks) {
    this.blocks = blocks;
  }

  @Override
  public void add(long key, long id, byte[] row, int offset, int length) {
    if (block.size() + length + BlockBuilder.MAX_OVERHEAD_BYTES > BLOCK_BYTES) {
      flush();
    }
    if (block.count() == 0) {
      firstKeys.add(key);
    }
    block.add(key, id, row, offset, length);
    if (length == 0) {
      deletions++;
    } else {
      rows++;
    }
  }

  public RunContents finish() {
    flush();
    return new RunContents(
        blockCount,
        rows,
        deletions,
        bytes,
        blockCount > 1 ? firstKeys.build().toArray() : new long[0]);
  }

  private void flush() {
    if (block.count() > 0) {
      blocks.accept(block.view());
      blockCount++;
      bytes += block.size();
      block.clear();
    }
  }
}
