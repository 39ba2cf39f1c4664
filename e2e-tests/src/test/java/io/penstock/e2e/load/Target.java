package io.penstock.e2e.load;

import io.penstock.core.catalog.TableName;

/** The kinds of table that a load treats differently. */
public enum Target {
  UPI("SET", "UNIQUE PRIMARY INDEX (id)"),
  NOPI("MULTISET", "NO PRIMARY INDEX");

  private final String kind;
  private final String index;

  Target(String kind, String index) {
    this.kind = kind;
    this.index = index;
  }

  String create(TableName table) {
    return "CREATE %s TABLE %s (id INTEGER NOT NULL, amount DECIMAL(9,2), paid_on DATE FORMAT 'YYYY-MM-DD', note VARCHAR(200)) %s"
        .formatted(kind, table, index);
  }
}
