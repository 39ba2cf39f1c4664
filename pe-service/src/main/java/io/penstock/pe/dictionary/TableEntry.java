package io.penstock.pe.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.api.Json;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.schemas.Target;

/**
 * A table.
 *
 * @param storage names its rows on the AMPs; emptying the table gives it a new one
 * @param job the last job to take it as its target or an error table, or 0 once SQL has changed it;
 *     the table is locked while that job is unfinished
 */
public record TableEntry(TableDefinition definition, long storage, long rows, long job)
    implements Entry {
  static final String PREFIX = "table/";

  static String keyOf(TableName name) {
    // A quoted name can hold any separator, so the database's length says where it ends.
    String database = TableName.fold(name.database());
    return PREFIX + database.length() + "/" + database + "." + TableName.fold(name.table());
  }

  @Override
  public String key() {
    return keyOf(name());
  }

  public TableName name() {
    return definition.name();
  }

  public TableEntry plusRows(long count) {
    return new TableEntry(definition, storage, rows + count, job);
  }

  public TableEntry heldBy(long newJob) {
    return new TableEntry(definition, storage, rows, newJob);
  }

  public TableEntry emptied(long newStorage) {
    return new TableEntry(definition, newStorage, 0, 0);
  }

  public Target target() {
    return new Target(storage, new String(Json.write(definition), UTF_8));
  }
}
