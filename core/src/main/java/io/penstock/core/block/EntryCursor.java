package io.penstock.core.block;

import io.penstock.core.row.RowCursor;

/** Rows with their keys and ids. An entry of no bytes is the deletion of the row with its id. */
public interface EntryCursor extends RowCursor {
  long key();

  /** Tells apart rows of one key: a source position on the way in, a row id once stored. */
  long id();
}
