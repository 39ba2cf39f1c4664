package io.penstock.core.load;

/** Receives what became of each record. It copies what it keeps. */
public interface LoadSink {
  /** Takes a converted row. In a NoPI table its hash is 0. */
  void row(long recordNumber, int partition, int rowHash, byte[] row, int offset, int length);

  void reject(Reject reject);
}
