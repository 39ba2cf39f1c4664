package io.penstock.core.catalog;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's full name. It keeps the case it was written in, and compares without it. */
public record TableName(String database, String table) {
  /** Returns the form in which any two spellings of one name are equal. */
  public static String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableName name
        && fold(database).equals(fold(name.database))
        && fold(table).equals(fold(name.table));
  }

  @Override
  public int hashCode() {
    return Objects.hash(fold(database), fold(table));
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
