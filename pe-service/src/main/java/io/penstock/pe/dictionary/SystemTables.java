package io.penstock.pe.dictionary;

import io.penstock.core.catalog.TableName;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.platform.load.RejectTables;

/** What every system has in its DBC database. */
public final class SystemTables {
  public static final String DATABASE = "DBC";

  // Below every id that a coordinator hands out.
  private static final long JOB_REJECTS_STORAGE = 1;

  private SystemTables() {}

  public static void install(Dictionary dictionary, Change change) {
    if (dictionary.database(DATABASE).isEmpty()) {
      change.put(new DatabaseEntry(DATABASE, DATABASE));
      change.put(new TableEntry(RejectTables.JOB_REJECTS, JOB_REJECTS_STORAGE, 0, 0));
    }
  }

  public static TableEntry jobRejects(Dictionary dictionary) {
    return dictionary.requireTable(RejectTables.JOB_REJECTS.name());
  }

  public static void refuseChange(TableName table) {
    if (table.equals(RejectTables.JOB_REJECTS.name())) {
      throw new PenstockException(
          ErrorCode.ACCESS_DENIED,
          table + " is kept by the system. Only DELETE with a WHERE can change it.");
    }
  }
}
