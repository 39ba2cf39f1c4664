package io.penstock.sql.bind;

import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.row.RowCodec;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.sql.evaluate.Interpreter;
import io.penstock.sql.parse.RequestParser;
import io.penstock.sql.syntax.Command;
import io.penstock.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What INSERT and a load's INSERT share: matching values to columns, and computing constants. */
public final class ColumnValues {
  private ColumnValues() {}

  /** Returns the encoded row of an INSERT whose values are all constant. */
  public static byte[] row(Command.Insert insert, TableDefinition table, Session session) {
    List<Expression> values = byColumn(insert, table);
    var binder = new ExpressionBinder(Scope.EMPTY, session);
    @Nullable Object[] row = new Object[values.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = constant(values.get(i), table.columns().get(i), binder);
    }
    return new RowCodec(table.columns()).encode(row);
  }

  /** Returns a value for each column of the table. One that was left out is DEFAULT. */
  static List<Expression> byColumn(Command.Insert insert, TableDefinition table) {
    int width = table.columns().size();
    List<Integer> positions =
        insert.columns() == null
            ? IntStream.range(0, width).boxed().toList()
            : Scope.of(table).requireAll(insert.columns());
    int given = insert.values().size();
    if (given != positions.size()) {
      boolean few = given < positions.size();
      throw new PenstockException(
          few ? ErrorCode.TOO_FEW_VALUES : ErrorCode.TOO_MANY_VALUES,
          "The positional assignment list has too %s values: %d for %d column(s) of %s."
              .formatted(few ? "few" : "many", given, positions.size(), table.name()));
    }
    List<Expression> values = new ArrayList<>(Collections.nCopies(width, new Expression.Default()));
    for (int i = 0; i < given; i++) {
      values.set(positions.get(i), insert.values().get(i));
    }
    return values;
  }

  static @Nullable Object constant(Expression written, Column column, ExpressionBinder binder) {
    Object value =
        naming(column.name(), () -> Optional.ofNullable(evaluate(written, column, binder)))
            .orElse(null);
    if (value != null || column.nullable()) {
      return value;
    }
    if (written instanceof Expression.Default) {
      throw new PenstockException(
          ErrorCode.MISSING_VALUE, "Column '" + column.name() + "' is NOT NULL. Give it a value.");
    }
    throw new PenstockException(
        ErrorCode.NULL_NOT_ALLOWED,
        "Cannot place a null value in the NOT NULL column " + column.name() + ".");
  }

  private static @Nullable Object evaluate(
      Expression written, Column column, ExpressionBinder binder) {
    if (!(written instanceof Expression.Default)) {
      return Interpreter.evaluate(Typing.assign(binder.value(written), column.type()));
    }
    String text = column.defaultValue();
    return text == null ? null : stored(text, column.type(), binder);
  }

  /** Returns the value of a DEFAULT or COMPRESS constant. A clock takes the column's precision. */
  static @Nullable Object stored(String text, DataType type, ExpressionBinder binder) {
    Expression written = RequestParser.expression(text);
    if (written instanceof Expression.Builtin clock && type.kind() == Kind.TIMESTAMP) {
      written = new Expression.Builtin(clock.source(), Math.min(clock.precision(), type.scale()));
    }
    return Interpreter.evaluate(Typing.assign(Typing.isoDate(binder.value(written), type), type));
  }

  /** Runs work that concerns one column, and names the column if it fails. */
  static <T> T naming(String column, Supplier<T> work) {
    try {
      return work.get();
    } catch (PenstockException e) {
      throw new PenstockException(e.code(), e.getMessage() + " (Column " + column + ".)", e);
    }
  }
}
