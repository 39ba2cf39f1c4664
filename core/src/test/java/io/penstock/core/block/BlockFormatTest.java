package io.penstock.core.block;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlockFormatTest {
  private static final String GOLDEN = "06cafebabed80404aabb" + "00000000010200";

  @Test
  void entriesHaveTheirDocumentedBytes() {
    BlockBuilder block = new BlockBuilder(1);
    block.add(RowKey.of(3, 0xCAFEBABE), 300, new byte[] {0, (byte) 0xAA, (byte) 0xBB}, 1, 2);
    block.add(RowKey.of(0, 1), 1, new byte[0], 0, 0);
    assertThat(HexFormat.of().formatHex(block.copy())).isEqualTo(GOLDEN);
  }

  @Test
  void documentedBytesReadBack() {
    BlockCursor entries = BlockCursor.over(ByteBuffer.wrap(HexFormat.of().parseHex(GOLDEN)));
    List<String> seen = new ArrayList<>();
    while (entries.next()) {
      seen.add(
          Long.toHexString(entries.key())
              + "/"
              + entries.id()
              + "/"
              + entries.offset()
              + "+"
              + entries.length());
    }
    assertThat(seen).containsExactly("3cafebabe/300/8+2", "1/1/17+0");
  }

  @Test
  void theTopTenBitsOfAHashChooseItsAmp() {
    BucketMap map = BucketMap.even(4);
    assertThat(List.of(map.ampOf(0x003FFFFF), map.ampOf(0x00400000), map.ampOf(0xFFFFFFFF)))
        .containsExactly(0, 1, 3);
  }
}
