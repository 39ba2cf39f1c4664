package io.penstock.e2e.benchmark;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** TPC-H's lineitem table, in SQL that all three systems accept. */
final class LineItemTable {
  static final String KEY = "l_orderkey, l_linenumber";

  /** A column, and the most characters that its field takes. */
  record Field(String name, String type, int width) {}

  static final List<Field> FIELDS =
      List.of(
          new Field("l_orderkey", "BIGINT", 20),
          new Field("l_partkey", "INTEGER", 11),
          new Field("l_suppkey", "INTEGER", 11),
          new Field("l_linenumber", "INTEGER", 11),
          new Field("l_quantity", "DECIMAL(15,2)", 17),
          new Field("l_extendedprice", "DECIMAL(15,2)", 17),
          new Field("l_discount", "DECIMAL(15,2)", 17),
          new Field("l_tax", "DECIMAL(15,2)", 17),
          new Field("l_returnflag", "CHAR(1)", 1),
          new Field("l_linestatus", "CHAR(1)", 1),
          new Field("l_shipdate", "DATE", 10),
          new Field("l_commitdate", "DATE", 10),
          new Field("l_receiptdate", "DATE", 10),
          new Field("l_shipinstruct", "CHAR(25)", 25),
          new Field("l_shipmode", "CHAR(10)", 10),
          new Field("l_comment", "VARCHAR(44)", 44));

  static final String COLUMNS = list(field -> field.name() + " " + field.type() + " NOT NULL");

  private LineItemTable() {}

  static String list(Function<Field, String> item) {
    return FIELDS.stream().map(item).collect(Collectors.joining(", "));
  }
}
