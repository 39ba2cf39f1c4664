package io.penstock.amp.work;

import io.penstock.amp.vdisk.TableView;
import io.penstock.core.block.BlockCursor;
import io.penstock.core.block.EntryCursor;
import io.penstock.core.block.EntrySink;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.row.RowComparator;
import io.penstock.schemas.InsertRow;
import java.nio.ByteBuffer;

/** Adds the row of an INSERT statement, unless the table's rules on duplicates forbid it. */
public final class InsertOperation extends ViewOperation {
  private final TableDefinition table;
  private final ByteBuffer entry;
  private final long rowId;

  public InsertOperation(InsertRow step, TableView view, long rowId) {
    super(step.getTarget().getStorage(), view);
    table = Targets.definition(step.getTarget());
    this.rowId = rowId;
    entry = step.getEntry();
  }

  @Override
  long write(TableView rows, EntrySink run) {
    EntryCursor row = BlockCursor.over(entry);
    if (!row.next()) {
      throw new IllegalArgumentException("An insert step without a row");
    }
    if (table.primaryIndex().unique()) {
      if (holds(
          rows, row, RowComparator.onColumns(table.columns(), table.primaryIndex().columns()))) {
        throw new PenstockException(
            ErrorCode.DUPLICATE_PRIMARY_INDEX,
            "Duplicate unique prime key error in " + table.name() + ".");
      }
    } else if (!table.multiset() && holds(rows, row, RowComparator.onWholeRow(table.columns()))) {
      throw new PenstockException(
          ErrorCode.DUPLICATE_ROW, "Duplicate row error in " + table.name() + ".");
    }
    run.add(row.key(), rowId, row.bytes(), row.offset(), row.length());
    return 1;
  }

  private static boolean holds(TableView rows, EntryCursor row, RowComparator comparator) {
    for (EntryCursor other = rows.rowsOf(row.key()); other.next(); ) {
      if (comparator.compare(row.bytes(), row.offset(), other.bytes(), other.offset()) == 0) {
        return true;
      }
    }
    return false;
  }
}
