package io.penstock.e2e.benchmark;

import io.trino.tpch.LineItem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Row counts and sums that involve every column, grouped by the four short text columns. The
 * generator works them out from its own values, and each system from the table that it loaded.
 */
final class Checksum {
  private record Measure(String sql, ToLongFunction<LineItem> value) {}

  private static final String GROUP = "l_returnflag, l_linestatus, l_shipinstruct, l_shipmode";
  private static final List<Measure> MEASURES =
      List.of(
          new Measure("1", item -> 1),
          new Measure("l_orderkey", LineItem::getOrderKey),
          new Measure("l_partkey", LineItem::getPartKey),
          new Measure("l_suppkey", LineItem::getSupplierKey),
          new Measure("l_linenumber", LineItem::getLineNumber),
          new Measure("l_quantity", LineItem::getQuantity),
          new Measure("l_extendedprice * 100", LineItem::getExtendedPriceInCents),
          new Measure("l_discount * 100", LineItem::getDiscountPercent),
          new Measure("l_tax * 100", LineItem::getTaxPercent),
          new Measure("l_shipdate - DATE '1970-01-01'", LineItem::getShipDate),
          new Measure("l_commitdate - DATE '1970-01-01'", LineItem::getCommitDate),
          new Measure("l_receiptdate - DATE '1970-01-01'", LineItem::getReceiptDate),
          new Measure("CHARACTER_LENGTH(l_comment)", item -> item.getComment().length()));

  private final Map<String, long[]> sums = new HashMap<>();

  static String query(String table) {
    String sums =
        MEASURES.stream()
            .map(measure -> "SUM(CAST(" + measure.sql() + " AS BIGINT))")
            .collect(Collectors.joining(", "));
    return "SELECT " + GROUP + ", " + sums + " FROM " + table + " GROUP BY " + GROUP;
  }

  /** Returns the rows of {@link #query} in the form of {@link #lines()}. */
  static List<String> linesOf(List<List<@Nullable String>> rows) {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(value -> String.valueOf(value).strip())
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  /** Returns the number of rows that these lines sum up. */
  static long rows(List<String> lines) {
    return lines.stream().mapToLong(line -> Long.parseLong(line.split("\\|", -1)[4])).sum();
  }

  void add(LineItem item) {
    String group =
        String.join(
            "|",
            item.getReturnFlag(),
            item.getStatus(),
            item.getShipInstructions(),
            item.getShipMode());
    long[] totals = sums.computeIfAbsent(group, unused -> new long[MEASURES.size()]);
    for (int i = 0; i < totals.length; i++) {
      totals[i] += MEASURES.get(i).value().applyAsLong(item);
    }
  }

  List<String> lines() {
    return sums.entrySet().stream()
        .map(
            group ->
                group.getKey()
                    + "|"
                    + LongStream.of(group.getValue())
                        .mapToObj(Long::toString)
                        .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }
}
