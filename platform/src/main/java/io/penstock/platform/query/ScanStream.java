package io.penstock.platform.query;

import io.penstock.api.Failure;
import io.penstock.api.Json;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.row.RowCursor;
import io.penstock.core.row.RowSink;
import io.penstock.platform.http.FailureMapper;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/**
 * An AMP's answer to a scan: rows, each after its 4-byte length, and then an end mark. A failure
 * takes the place of that mark, so a cut-off answer can never pass for a whole one.
 */
public final class ScanStream implements RowCursor, Closeable {
  private static final int STARTED = -3;
  private static final int END = -1;
  private static final int FAILED = -2;
  private static final int BUFFER_BYTES = 64 << 10;

  private final DataInputStream in;
  private byte[] row = new byte[256];
  private int length;

  ScanStream(InputStream in) {
    this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
  }

  /** Writes the rows that {@code scan} produces, and how it ended. */
  public static void write(OutputStream body, Consumer<RowSink> scan) throws IOException {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(body, BUFFER_BYTES));
    // The reader starts the next AMP's scan once it has heard from this one.
    out.writeInt(STARTED);
    out.flush();
    try {
      scan.accept((bytes, offset, count) -> writeRow(out, bytes, offset, count));
      out.writeInt(END);
    } catch (UncheckedIOException readerLeft) {
      throw readerLeft.getCause();
    } catch (RuntimeException e) {
      out.writeInt(FAILED);
      out.write(Json.write(FailureMapper.describe(e)));
    }
    out.flush();
  }

  private static void writeRow(DataOutputStream out, byte[] bytes, int offset, int count) {
    try {
      out.writeInt(count);
      out.write(bytes, offset, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean next() {
    try {
      length = length == END ? END : in.readInt();
      if (length == STARTED) {
        length = in.readInt();
      }
      if (length == FAILED) {
        throw Json.read(in.readAllBytes(), Failure.class).toException();
      }
      if (length == END) {
        // Reading to the end of the body lets its connection be used again.
        in.transferTo(OutputStream.nullOutputStream());
        return false;
      }
      if (length > row.length) {
        row = new byte[2 * length];
      }
      in.readFully(row, 0, length);
      return true;
    } catch (IOException e) {
      throw new PenstockException(
          ErrorCode.UNAVAILABLE, "An AMP went away during the query. Run it again.", e);
    }
  }

  @Override
  public byte[] bytes() {
    return row;
  }

  @Override
  public int offset() {
    return 0;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
