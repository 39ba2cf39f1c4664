package io.penstock.amp.work;

import io.penstock.schemas.OffsetRange;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** An AMP's partition of the blocks topic. */
public interface BlockSource {
  /** Passes on the entries of each block at these offsets, in order. Fails if one is missing. */
  void read(List<OffsetRange> offsets, Consumer<ByteBuffer> entries);
}
