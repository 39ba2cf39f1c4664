package io.penstock.sql;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.row.RowRules;
import io.penstock.sql.bind.ColumnValues;
import io.penstock.sql.bind.SelectBinder;
import io.penstock.sql.bind.Session;
import io.penstock.sql.bind.TableBinder;
import io.penstock.sql.plan.PrimaryIndexAccess;
import io.penstock.sql.run.ProgramCodec;
import io.penstock.sql.run.Step;
import io.penstock.sql.syntax.Command;
import io.penstock.sql.syntax.Failures;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Hands each kind of statement to its binder. */
final class StatementBinder {
  private StatementBinder() {}

  static Statement bind(Command command, Session session) {
    if (command instanceof Command.Select select) {
      var query = new PlannedQuery(SelectBinder.bind(select, session));
      return new Statement.Select(query, hasAccessLock(select, session.database()));
    } else if (command instanceof Command.Insert insert) {
      return insert(insert, session);
    } else if (command instanceof Command.Delete delete) {
      return delete(delete, session);
    } else if (command instanceof Command.CreateTable create) {
      return new Statement.CreateTable(TableBinder.table(create, session));
    } else if (command instanceof Command.CopyTable copy) {
      return new Statement.CreateTable(TableBinder.copy(copy, session));
    } else if (command instanceof Command.DropTable drop) {
      return new Statement.DropTable(drop.table().in(session.database()));
    } else if (command instanceof Command.CreateIndex create) {
      TableDefinition table = session.table(create.table());
      return new Statement.CreateIndex(table, TableBinder.newIndex(table, create.index()));
    } else if (command instanceof Command.DropIndex drop) {
      TableDefinition table = session.table(drop.table());
      return new Statement.DropIndex(table, TableBinder.existingIndex(table, drop));
    } else if (command instanceof Command.CreateDatabase create) {
      return new Statement.CreateDatabase(create.name());
    } else if (command instanceof Command.DropDatabase drop) {
      return new Statement.DropDatabase(drop.name());
    } else if (command instanceof Command.DeleteDatabase delete) {
      return new Statement.DeleteDatabase(delete.name());
    } else if (command instanceof Command.UseDatabase use) {
      return new Statement.UseDatabase(use.name());
    } else if (command instanceof Command.SetDateForm set) {
      return new Statement.SetDateForm(set.ansiDates());
    } else if (command instanceof Command.SetQueryBand) {
      return new Statement.SetQueryBand();
    }
    throw Failures.syntax("INSERT with .* belongs in a load");
  }

  private static Statement insert(Command.Insert insert, Session session) {
    TableDefinition table = session.table(insert.table());
    byte[] row = ColumnValues.row(insert, table, session);
    RowRules rules = Sql.rules(table);
    return new Statement.Insert(table, rules == null ? 0 : rules.admit(row, 0, row.length), row);
  }

  private static Statement delete(Command.Delete delete, Session session) {
    TableDefinition table = session.table(delete.source().table());
    if (delete.where() == null) {
      return new Statement.Delete(table, null);
    }
    RexNode where = SelectBinder.where(delete.source(), table, delete.where(), session);
    return new Statement.Delete(table, scanPlan(table, List.of(new Step.Filter(where)), where));
  }

  static ScanPlan scanPlan(TableDefinition table, List<Step.Local> steps, @Nullable RexNode where) {
    return new ScanPlan(table, ProgramCodec.write(steps), PrimaryIndexAccess.rowHash(table, where));
  }

  private static boolean hasAccessLock(Command.Select select, String database) {
    Command.Source from = select.from();
    return from != null
        && select.accessLocks().stream().anyMatch(lock -> covers(lock, from, database));
  }

  private static boolean covers(Command.AccessLock lock, Command.Source source, String database) {
    TableName read = source.table().in(database);
    if (lock.table() == null) {
      return lock.database() == null || new TableName(lock.database(), read.table()).equals(read);
    }
    TableName locked = lock.table().in(database);
    return locked.equals(read)
        || (source.alias() != null && locked.equals(new TableName(database, source.alias())));
  }
}
