package io.penstock.sql;

import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import java.time.LocalDateTime;

/**
 * What a statement's meaning depends on, besides its text.
 *
 * @param now the value of CURRENT_TIMESTAMP throughout the request
 */
public record BindContext(
    String user, String defaultDatabase, boolean ansiDates, LocalDateTime now, Tables tables) {

  /** Looks tables up. */
  public interface Tables {
    /** Returns the table, or throws a failure that says whether it or its database is missing. */
    TableDefinition require(TableName name);
  }
}
