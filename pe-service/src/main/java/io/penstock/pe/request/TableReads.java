package io.penstock.pe.request;

import static java.util.Objects.requireNonNull;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.pe.commit.Coordinator;
import io.penstock.pe.dictionary.Dictionary;
import io.penstock.pe.dictionary.TableEntry;
import io.penstock.pe.job.UtilityLocks;
import io.penstock.platform.query.TableSnapshot;
import io.penstock.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots of one transaction's SELECTs. The tables that it only reads are all taken at one
 * version, so that two SELECTs cannot fall on either side of a commit; its locks hold the rest
 * still.
 */
final class TableReads implements AutoCloseable {
  private final Coordinator coordinator;
  private final long transaction;
  private final Map<TableName, TableSnapshot> onlyRead = new HashMap<>();
  private final List<TableSnapshot> leased = new ArrayList<>();

  TableReads(
      Coordinator coordinator,
      long transaction,
      List<Statement> statements,
      List<TableName> written) {
    this.coordinator = coordinator;
    this.transaction = transaction;
    List<Statement.Select> selects =
        statements.stream()
            .filter(Statement.Select.class::isInstance)
            .map(Statement.Select.class::cast)
            .filter(
                select -> select.query().scan() != null && !written.contains(table(select).name()))
            .toList();
    if (!selects.isEmpty()) {
      leased.addAll(
          coordinator.snapshots(
              transaction,
              dictionary ->
                  selects.stream()
                      .map(select -> readable(dictionary, select))
                      .distinct()
                      .toList()));
      leased.forEach(snapshot -> onlyRead.put(snapshot.definition().name(), snapshot));
    }
  }

  /** Returns what a SELECT sees after the changes so far, or null if it reads no table. */
  @Nullable TableSnapshot snapshot(Statement.Select select, TableChanges changes) {
    if (select.query().scan() == null) {
      return null;
    }
    TableName name = table(select).name();
    TableSnapshot snapshot = onlyRead.get(name);
    if (snapshot == null) {
      Optional<TableEntry> changed = changes.changed(name);
      snapshot =
          coordinator.snapshot(
              transaction, dictionary -> changed.orElseGet(() -> readable(dictionary, select)));
      leased.add(snapshot);
    }
    return snapshot;
  }

  /** Returns the table that a SELECT scans, provided that it may do so now. */
  static TableEntry readable(Dictionary dictionary, Statement.Select select) {
    TableDefinition bound = table(select);
    return TableChanges.asBound(
        UtilityLocks.readable(dictionary, bound.name(), select.accessLock()), bound);
  }

  private static TableDefinition table(Statement.Select select) {
    return requireNonNull(select.query().scan()).table();
  }

  @Override
  public void close() {
    leased.forEach(snapshot -> coordinator.release(snapshot.lease()));
  }
}
