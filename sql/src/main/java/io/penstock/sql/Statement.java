package io.penstock.sql;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import org.jspecify.annotations.Nullable;

/** A bound statement: names are resolved and types are checked. */
public sealed interface Statement {
  /** CREATE DATABASE. */
  record CreateDatabase(String name) implements Statement {}

  /** DROP DATABASE. */
  record DropDatabase(String name) implements Statement {}

  /** DELETE DATABASE, which drops every table in it. */
  record DeleteDatabase(String name) implements Statement {}

  /** DATABASE, which sets the session's default. */
  record UseDatabase(String name) implements Statement {}

  /** SET SESSION DATEFORM. */
  record SetDateForm(boolean ansiDates) implements Statement {}

  /** SET QUERY_BAND, which cannot change a result. */
  record SetQueryBand() implements Statement {}

  /** CREATE TABLE. */
  record CreateTable(TableDefinition table) implements Statement {}

  /** DROP TABLE. */
  record DropTable(TableName table) implements Statement {}

  /** CREATE INDEX. */
  record CreateIndex(TableDefinition table, TableDefinition.Index index) implements Statement {}

  /** DROP INDEX, with the index as the table has it. */
  record DropIndex(TableDefinition table, TableDefinition.Index index) implements Statement {}

  /** INSERT ... VALUES: an encoded row that has passed the table's rules. */
  @SuppressWarnings("ArrayRecordComponent") // Statements are executed, never compared.
  record Insert(TableDefinition table, int partition, byte[] row) implements Statement {}

  /**
   * DELETE.
   *
   * @param where picks the rows, or is null for all of them
   */
  record Delete(TableDefinition table, @Nullable ScanPlan where) implements Statement {}

  /**
   * SELECT.
   *
   * @param accessLock whether LOCKING ... FOR ACCESS covers the table
   */
  record Select(Query query, boolean accessLock) implements Statement {}
}
