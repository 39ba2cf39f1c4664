package io.penstock.platform.query;

import io.penstock.api.Failure;
import io.penstock.api.Json;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.row.RowCursor;
import io.penstock.core.row.RowSink;
import io.penstock.platform.http.FailureMapper;
import io.penstock.platform.service.Threads;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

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

  /** An AMP's scan. It calls {@code started} once it holds the runs that it will read. */
  public interface Scan {
    void run(Runnable started, RowSink rows) throws InterruptedException;
  }

  /** Waits until the scan has started, or throws the reason why it could not. */
  ScanStream(InputStream in) {
    this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
    try {
      readMark();
    } catch (IOException e) {
      throw cutOff(e);
    }
  }

  /** Writes the rows that {@code scan} produces, and how it ended. */
  public static void write(OutputStream body, Scan scan) throws IOException {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(body, BUFFER_BYTES));
    try {
      scan.run(
          () -> writeStart(out), (bytes, offset, count) -> writeRow(out, bytes, offset, count));
      out.writeInt(END);
    } catch (UncheckedIOException readerLeft) {
      throw readerLeft.getCause();
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    } catch (RuntimeException e) {
      out.writeInt(FAILED);
      out.write(Json.write(FailureMapper.describe(e)));
    }
    out.flush();
  }

  private static void writeStart(DataOutputStream out) {
    try {
      out.writeInt(STARTED);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
      length = length == END ? END : readMark();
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
      throw cutOff(e);
    }
  }

  private int readMark() throws IOException {
    int mark = in.readInt();
    if (mark == FAILED) {
      throw Json.read(in.readAllBytes(), Failure.class).toException();
    }
    return mark;
  }

  private static PenstockException cutOff(IOException cause) {
    return new PenstockException(
        ErrorCode.UNAVAILABLE, "An AMP went away during the query. Run it again.", cause);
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
