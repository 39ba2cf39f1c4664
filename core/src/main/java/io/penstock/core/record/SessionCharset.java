package io.penstock.core.record;

/** The character set of a client's input. */
public enum SessionCharset {
  /** None was named: delimited text is UTF-8, and other records have one byte a character. */
  DEFAULT,
  /** Bytes above 7F pass through as Latin-1. */
  ASCII,
  LATIN1_0A,
  LATIN9_0A,
  LATIN1252_0A,
  UTF8,
  /** Little-endian, unless a byte order mark says otherwise. */
  UTF16
}
