package io.penstock.amp.vdisk;

import io.penstock.core.block.BlockCursor;
import io.penstock.core.block.EntryCursor;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.schemas.RunManifest;
import io.penstock.schemas.RunStatus;
import io.penstock.schemas.Wire;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps runs in the store: a manifest, pages of block index, and blocks. */
final class RunStore {
  private static final int KEYS_PER_PAGE = 8192;

  private final KeyValues store;
  private volatile boolean closed;

  RunStore(KeyValues store) {
    this.store = store;
  }

  List<Run> loadAll() {
    return store.valuesUnder(StoreKeys.MANIFEST).stream()
        .map(Wire.RUN_MANIFEST::decode)
        .map(manifest -> Run.of(manifest, loadIndex(manifest)))
        .toList();
  }

  private long[] loadIndex(RunManifest manifest) {
    boolean readable =
        manifest.getStatus() == RunStatus.STAGED || manifest.getStatus() == RunStatus.COMMITTED;
    LongBuffer keys =
        LongBuffer.allocate(readable && manifest.getBlocks() > 1 ? manifest.getBlocks() : 0);
    for (int page = 0; keys.hasRemaining(); page++) {
      keys.put(
          require(StoreKeys.indexPage(manifest.getId(), page), manifest.getId()).asLongBuffer());
    }
    return keys.array();
  }

  void saveManifest(Run run) {
    store.put(StoreKeys.manifest(run.id()), Wire.RUN_MANIFEST.encode(run.manifest()));
  }

  void saveIndex(long run, long[] firstKeys) {
    for (int from = 0; from < firstKeys.length; from += KEYS_PER_PAGE) {
      int count = Math.min(KEYS_PER_PAGE, firstKeys.length - from);
      ByteBuffer page = ByteBuffer.allocate(count * Long.BYTES);
      page.asLongBuffer().put(firstKeys, from, count);
      store.put(StoreKeys.indexPage(run, from / KEYS_PER_PAGE), page.array());
    }
  }

  void saveBlock(long run, int block, byte[] entries) {
    store.put(StoreKeys.block(run, block), entries);
  }

  /** Deletes a block, and the index page that starts with it. */
  void deleteBlock(long run, int block) {
    store.delete(StoreKeys.block(run, block));
    if (block % KEYS_PER_PAGE == 0) {
      store.delete(StoreKeys.indexPage(run, block / KEYS_PER_PAGE));
    }
  }

  void deleteManifest(long run) {
    store.delete(StoreKeys.manifest(run));
  }

  /** Reads a run from one of its blocks on. Any thread may do so while the run is pinned. */
  EntryCursor read(Run run, int firstBlock) {
    Iterator<Integer> blocks = IntStream.range(firstBlock, run.contents().blocks()).iterator();
    return new BlockCursor(
        () ->
            blocks.hasNext() ? require(StoreKeys.block(run.id(), blocks.next()), run.id()) : null);
  }

  /** Fails all further reads: the store's next owner knows of no pins, and may reuse run ids. */
  void close() {
    closed = true;
  }

  private ByteBuffer require(byte[] key, long run) {
    byte[] value = store.get(key);
    if (closed) {
      throw new PenstockException(
          ErrorCode.UNAVAILABLE, "An AMP restarted during the request. Run it again.");
    }
    if (value == null) {
      throw new IllegalStateException(
          "Run " + run + " lacks its part " + HexFormat.of().formatHex(key));
    }
    return ByteBuffer.wrap(value);
  }
}
