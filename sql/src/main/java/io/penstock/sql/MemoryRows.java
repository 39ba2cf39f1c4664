package io.penstock.sql;

import io.penstock.core.row.RowCursor;
import io.penstock.core.row.RowSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Encoded rows in a list. */
final class MemoryRows implements RowSink {
  private final List<byte[]> rows = new ArrayList<>();

  @Override
  public void accept(byte[] bytes, int offset, int length) {
    rows.add(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  List<byte[]> rows() {
    return rows;
  }

  RowCursor cursor() {
    return new RowCursor() {
      private int position = -1;

      @Override
      public boolean next() {
        return ++position < rows.size();
      }

      @Override
      public byte[] bytes() {
        return rows.get(position);
      }

      @Override
      public int offset() {
        return 0;
      }

      @Override
      public int length() {
        return bytes().length;
      }
    };
  }
}
