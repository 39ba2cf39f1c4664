package io.penstock.platform.load;

/** What a stretch of input became: blocks for the target, the first error table and the rejects. */
public record LoadedBlocks(BlockSet rows, BlockSet errors, BlockSet rejects) {
  public static final LoadedBlocks NONE =
      new LoadedBlocks(BlockSet.EMPTY, BlockSet.EMPTY, BlockSet.EMPTY);

  public LoadedBlocks plus(LoadedBlocks other) {
    return new LoadedBlocks(
        rows.plus(other.rows), errors.plus(other.errors), rejects.plus(other.rejects));
  }
}
