package io.penstock.ingest.upload;

import io.penstock.core.block.BlockBuilder;
import io.penstock.core.block.BlockCursor;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.row.RowCodec;
import io.penstock.ingest.block.BlockSender;
import io.penstock.platform.load.BlockSet;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Stands in for the blocks topic. */
final class FakeBlocks implements BlockSender {
  private final List<byte[]> blocks = new ArrayList<>();

  @Override
  public synchronized CompletableFuture<BlockSet> send(long job, int amp, BlockBuilder block) {
    blocks.add(block.copy());
    return CompletableFuture.completedFuture(
        BlockSet.of(amp, blocks.size() - 1, block.count(), block.size()));
  }

  /** Decodes the rows of just these blocks, in record order. */
  synchronized List<Object[]> rows(BlockSet set, TableDefinition table) {
    RowCodec codec = new RowCodec(table.columns());
    List<Map.Entry<Long, Object[]>> rows = new ArrayList<>();
    for (BlockSet.Share share : set.shares().values()) {
      for (BlockSet.Range range : share.ranges()) {
        for (byte[] block : blocks.subList((int) range.first(), (int) range.end())) {
          for (BlockCursor entry = BlockCursor.over(ByteBuffer.wrap(block)); entry.next(); ) {
            rows.add(Map.entry(entry.id(), codec.decode(entry.bytes(), entry.offset())));
          }
        }
      }
    }
    return rows.stream().sorted(Map.Entry.comparingByKey()).map(Map.Entry::getValue).toList();
  }
}
