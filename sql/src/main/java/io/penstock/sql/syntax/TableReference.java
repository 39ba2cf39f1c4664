package io.penstock.sql.syntax;

import io.penstock.core.catalog.TableName;
import org.jspecify.annotations.Nullable;

/** A table's name as written, perhaps without its database. */
public record TableReference(@Nullable String database, String table) {
  public TableName in(String defaultDatabase) {
    return new TableName(database == null ? defaultDatabase : database, table);
  }

  @Override
  public String toString() {
    return database == null ? table : database + "." + table;
  }
}
