package io.penstock.pe.request;

import io.penstock.api.request.ResultLine.Activity;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.pe.commit.Coordinator;
import io.penstock.pe.commit.Decision;
import io.penstock.pe.commit.TableLocks;
import io.penstock.pe.dictionary.Change;
import io.penstock.pe.dictionary.DatabaseEntry;
import io.penstock.pe.dictionary.Dictionary;
import io.penstock.pe.dictionary.SystemTables;
import io.penstock.pe.dictionary.TableEntry;
import io.penstock.pe.job.UtilityLocks;
import io.penstock.pe.session.Session;
import io.penstock.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs the statements that stand alone in their request: DDL and session settings. */
final class Definitions {
  private final Coordinator coordinator;
  private final TableLocks locks;
  private final Session session;
  private final Instant now;

  Definitions(Coordinator coordinator, TableLocks locks, Session session, Instant now) {
    this.coordinator = coordinator;
    this.locks = locks;
    this.session = session;
    this.now = now;
  }

  Activity run(Statement statement) {
    if (statement instanceof Statement.UseDatabase use) {
      session.useDatabase(
          coordinator.read(dictionary -> dictionary.requireDatabase(use.name()).name()));
      return Activity.USE_DATABASE;
    } else if (statement instanceof Statement.SetDateForm form) {
      session.useAnsiDates(form.ansiDates());
      return Activity.SET_SESSION;
    } else if (statement instanceof Statement.SetQueryBand) {
      return Activity.SET_QUERY_BAND;
    } else if (statement instanceof Statement.CreateDatabase create) {
      return coordinator.decide(
          (dictionary, change) -> createDatabase(dictionary, change, create.name()));
    } else if (statement instanceof Statement.DropDatabase drop) {
      return coordinator.decide(
          (dictionary, change) -> dropDatabase(dictionary, change, drop.name()));
    } else if (statement instanceof Statement.DeleteDatabase delete) {
      return dropTables(
          coordinator.read(dictionary -> tablesIn(dictionary, delete.name())),
          Activity.DELETE_DATABASE);
    } else if (statement instanceof Statement.CreateTable create) {
      return locked(
          List.of(create.table().name()),
          (dictionary, change) -> createTable(dictionary, change, create.table()));
    } else if (statement instanceof Statement.DropTable drop) {
      return dropTables(List.of(drop.table()), Activity.DROP_TABLE);
    } else if (statement instanceof Statement.CreateIndex create) {
      return alterIndexes(
          create.table().name(), Activity.CREATE_INDEX, table -> withIndex(table, create.index()));
    } else if (statement instanceof Statement.DropIndex drop) {
      return alterIndexes(
          drop.table().name(),
          Activity.DROP_INDEX,
          table ->
              table.definition().secondaryIndexes().stream()
                  .filter(index -> !index.equals(drop.index()))
                  .toList());
    }
    throw new IllegalArgumentException("Not a definition: " + statement.getClass().getSimpleName());
  }

  private Activity createDatabase(Dictionary dictionary, Change change, String name) {
    if (dictionary.database(name).isPresent()) {
      throw new PenstockException(
          ErrorCode.DATABASE_EXISTS, "A user or database named '" + name + "' already exists.");
    }
    change.put(new DatabaseEntry(name, session.user()));
    return Activity.CREATE_DATABASE;
  }

  private static Activity dropDatabase(Dictionary dictionary, Change change, String name) {
    if (!tablesIn(dictionary, name).isEmpty()) {
      throw new PenstockException(
          ErrorCode.DATABASE_NOT_EMPTY,
          "Cannot drop database '" + name + "', which has tables. DELETE DATABASE drops them.");
    }
    change.remove(dictionary.requireDatabase(name));
    return Activity.DROP_DATABASE;
  }

  private static List<TableName> tablesIn(Dictionary dictionary, String database) {
    return dictionary.tablesIn(dictionary.requireDatabase(database).name()).stream()
        .map(TableEntry::name)
        .toList();
  }

  private Activity createTable(Dictionary dictionary, Change change, TableDefinition table) {
    dictionary.requireDatabase(table.name().database());
    if (dictionary.table(table.name()).isPresent()) {
      throw new PenstockException(
          ErrorCode.TABLE_EXISTS, "Table '" + table.name().table() + "' already exists.");
    }
    change.put(new TableEntry(table, coordinator.newId(), 0, 0));
    return Activity.CREATE_TABLE;
  }

  private Activity dropTables(List<TableName> names, Activity activity) {
    return locked(
        names,
        (dictionary, change) -> {
          names.forEach(name -> UtilityLocks.drop(dictionary, change, name, now));
          return activity;
        });
  }

  private Activity alterIndexes(
      TableName name,
      Activity activity,
      Function<TableEntry, List<TableDefinition.Index>> indexes) {
    return locked(
        List.of(name),
        (dictionary, change) -> {
          TableEntry table = UtilityLocks.writable(dictionary, name);
          change.put(
              new TableEntry(
                  table.definition().withSecondaryIndexes(indexes.apply(table)),
                  table.storage(),
                  table.rows(),
                  0));
          return activity;
        });
  }

  private static List<TableDefinition.Index> withIndex(
      TableEntry table, TableDefinition.Index index) {
    List<TableDefinition.Index> indexes = table.definition().secondaryIndexes();
    if (indexes.stream().anyMatch(other -> other.columns().equals(index.columns()))) {
      throw new PenstockException(
          ErrorCode.INDEX_EXISTS, table.name() + " already has an index on these columns.");
    }
    if (index.unique() && table.rows() > 0) {
      throw new PenstockException(
          ErrorCode.NOT_SUPPORTED,
          "CREATE UNIQUE INDEX on a table that has rows is not supported yet.");
    }
    return Stream.concat(indexes.stream(), Stream.of(index)).toList();
  }

  private Activity locked(List<TableName> tables, Decision<Activity> decision) {
    tables.forEach(SystemTables::refuseChange);
    return locks.holding(tables, () -> coordinator.decide(decision));
  }
}
