package io.penstock.sql.bind;

import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.load.LoadPlan;
import io.penstock.core.load.LoadPlan.ColumnSource;
import io.penstock.core.load.LoadPlan.Conversion;
import io.penstock.core.record.Layout;
import io.penstock.core.record.Layouts;
import io.penstock.core.row.RowCodec;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.core.value.Conversions;
import io.penstock.sql.syntax.Attributes;
import io.penstock.sql.syntax.Command;
import io.penstock.sql.syntax.Expression;
import io.penstock.sql.syntax.Expression.Cast;
import io.penstock.sql.syntax.Expression.Field;
import io.penstock.sql.syntax.Failures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds FastLoad's INSERT, in which a value is a constant or a field with conversions. */
public final class LoadBinder {
  private final TableDefinition table;
  private final Layout layout;
  private final Session session;
  private final Map<String, Integer> fields = new HashMap<>();

  private LoadBinder(TableDefinition table, Layout layout, Session session) {
    this.table = table;
    this.layout = layout;
    this.session = session;
    for (int i = 0; i < layout.fields().size(); i++) {
      fields.merge(TableName.fold(layout.fields().get(i).name()), i, (first, second) -> -1);
    }
  }

  public static LoadPlan bind(Command command, Layout layout, Session session) {
    if (command instanceof Command.Insert insert) {
      TableDefinition table = session.table(insert.table());
      return new LoadBinder(table, withFields(layout, table), session)
          .plan(ColumnValues.byColumn(insert, table));
    }
    if (command instanceof Command.InsertFields insert) {
      TableDefinition table = session.table(insert.table());
      return new LoadBinder(table, withFields(layout, table), session).planEveryColumn();
    }
    throw Failures.syntax("a load needs one INSERT");
  }

  private static Layout withFields(Layout layout, TableDefinition table) {
    if (!layout.fields().isEmpty()) {
      return layout;
    }
    return new Layout(
        layout.format(),
        layout.charset(),
        layout.indicators(),
        layout.ansiDates(),
        Layouts.fieldsOf(table, layout.format(), layout.charset(), layout.ansiDates()));
  }

  private LoadPlan planEveryColumn() {
    List<Column> columns = table.columns();
    boolean byName = columns.stream().allMatch(c -> fields.containsKey(TableName.fold(c.name())));
    if (byName || columns.size() != layout.fields().size()) {
      return plan(columns.stream().<Expression>map(column -> new Field(column.name())).toList());
    }
    List<ColumnSource> sources = new ArrayList<>();
    for (Column column : columns) {
      sources.add(
          ColumnValues.naming(column.name(), () -> converted(sources.size(), List.of(), column)));
    }
    return new LoadPlan(table, layout, sources);
  }

  private LoadPlan plan(List<Expression> values) {
    var binder = new ExpressionBinder(Scope.EMPTY, session);
    List<ColumnSource> sources = new ArrayList<>();
    for (Column column : table.columns()) {
      sources.add(source(values.get(sources.size()), column, binder));
    }
    return new LoadPlan(table, layout, sources);
  }

  private ColumnSource source(Expression value, Column column, ExpressionBinder binder) {
    List<Cast> casts = new ArrayList<>();
    Expression inner = value;
    for (; inner instanceof Cast cast; inner = cast.operand()) {
      casts.add(0, cast);
    }
    if (inner instanceof Field field) {
      return ColumnValues.naming(column.name(), () -> converted(position(field), casts, column));
    }
    try {
      @Nullable Object[] row = {ColumnValues.constant(value, column, binder)};
      byte[] encoded = new RowCodec(List.of(column)).encode(row);
      return new ColumnSource(-1, List.of(), HexFormat.of().formatHex(encoded));
    } catch (PenstockException e) {
      if (e.code() == ErrorCode.NO_SUCH_FIELD) {
        throw Failures.notSupported(
            "An expression over fields in FastLoad's INSERT (column " + column.name() + ")");
      }
      throw e;
    }
  }

  private int position(Field field) {
    Integer position = fields.get(TableName.fold(field.name()));
    if (position == null || position < 0) {
      String fault = position == null ? " is not defined." : " is defined more than once.";
      throw new PenstockException(ErrorCode.NO_SUCH_FIELD, "The field " + field.name() + fault);
    }
    return position;
  }

  private ColumnSource converted(int field, List<Cast> casts, Column column) {
    DataType type = layout.fields().get(field).type();
    List<Conversion> steps = new ArrayList<>();
    for (Cast cast : casts) {
      DataType next =
          Types.apply(cast.attributes(), type, layout.ansiDates() || session.ansiDates());
      if (type.kind().isText() && next.kind() == Kind.DATE && column.type().kind() == Kind.DATE) {
        // With no FORMAT of its own, the cast reads the text with the column's, not the default.
        next = next.withFormat(cast.attributes().format());
      }
      // Making a converter fails for a pair of types that never converts.
      Conversions.assignment(type, next);
      steps.add(new Conversion(next, cast.standard()));
      type = next;
    }
    if (!steps.isEmpty() && type.kind().isText() && !column.type().kind().isText()) {
      // A bare FORMAT on text is the format that the column's type is read with.
      Attributes last = casts.get(casts.size() - 1).attributes();
      if (last.type() == null && last.format() != null) {
        steps.set(steps.size() - 1, Conversion.implicit(Conversions.readAs(type, column.type())));
      }
    }
    Conversions.assignment(type, column.type());
    return new ColumnSource(field, List.copyOf(steps), null);
  }
}
