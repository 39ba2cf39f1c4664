package io.penstock.core.load;

import static java.util.Objects.requireNonNull;

import io.penstock.core.catalog.Column;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.format.Excerpt;
import io.penstock.core.record.Layout;
import io.penstock.core.record.RecordFields;
import io.penstock.core.record.RecordFormat;
import io.penstock.core.row.ByteWriter;
import io.penstock.core.row.ColumnCodec;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.core.value.Conversions;
import io.penstock.core.value.Converter;
import io.penstock.core.value.TextComparison;
import io.penstock.core.value.TextFit;
import io.penstock.core.value.Values;
import org.jspecify.annotations.Nullable;

/** Writes one column of a row from its field. One thread uses an instance. */
final class ColumnLoader {
  /** The way from field to column. Only the last makes objects of the values. */
  private enum Route {
    PARSE,
    COPY_TEXT,
    COPY_SCALAR,
    CONVERT
  }

  private final Column column;
  private final int length;
  private final ColumnCodec codec;
  private final int position;
  private final String fieldName;
  private final FieldReader field;
  private final boolean delimited;
  private final boolean zeroIsNull;
  private final Route route;
  private final @Nullable ScalarParser parser;
  private final @Nullable TextFit textFit;
  private final Converter converter;
  private final Converter fitter;

  ColumnLoader(Column column, LoadPlan.ColumnSource source, Layout layout, RecordFields fields) {
    DataType type = column.type();
    this.column = column;
    length = type.length();
    codec = new ColumnCodec(column);
    position = source.field();
    fieldName = layout.fields().get(position).name();
    field = new FieldReader(layout, fields, position);
    delimited = layout.format().framing() == RecordFormat.Framing.VARTEXT;
    Kind fieldKind = field.valueType().kind();
    zeroIsNull =
        column.nullable()
            && type.kind() == Kind.DATE
            && (fieldKind.isInteger() || fieldKind == Kind.DATE);

    TypePath path = TypePath.of(field, source.casts(), type, layout.ansiDates());
    try {
      path.check(field.declaredType());
    } catch (PenstockException e) {
      throw new PenstockException(
          e.code(),
          "The field %s cannot be loaded into the column %s. %s"
              .formatted(fieldName, column.name(), e.getMessage()),
          e);
    }
    parser = path.parser();
    converter = path.converter();
    fitter = Conversions.assignment(type, type);
    textFit = type.kind().isText() ? TextFit.of(type) : null;
    if (parser != null) {
      route = Route.PARSE;
    } else if (path.copiesText()) {
      route = Route.COPY_TEXT;
    } else {
      route = path.copiesScalar() ? Route.COPY_SCALAR : Route.CONVERT;
    }
  }

  /** Returns the short cut for this column's plain values, or null if it has none. */
  PlainColumns.@Nullable Shortcut shortcut() {
    if (!field.isBareText() || (route != Route.PARSE && route != Route.COPY_TEXT)) {
      return null;
    }
    return parser == null
        ? new PlainColumns.Shortcut(position, codec, null, length)
        : new PlainColumns.Shortcut(position, codec, parser.ownFormat(), 0);
  }

  String fieldName() {
    return fieldName;
  }

  /**
   * Appends the current record's value, and returns whether more than padding was cut from it.
   *
   * @throws PenstockException if the column cannot take the value
   */
  boolean load(ByteWriter row) {
    if (field.isNull() || (zeroIsNull && field.isZero())) {
      loadNull(row);
    } else if (route == Route.PARSE) {
      byte[] utf8 = field.utf8();
      codec.writeScalar(
          requireNonNull(parser).parse(utf8, field.textStart(), field.textEnd()), row);
    } else if (route == Route.COPY_TEXT) {
      return loadText(row);
    } else if (route == Route.COPY_SCALAR) {
      codec.writeScalar(field.scalar(), row);
    } else {
      return loadConverted(row);
    }
    return false;
  }

  /** Describes the cut that {@link #load} has just made. */
  String describeCut() {
    String value =
        converter.convert(field.value()) instanceof String text ? Excerpt.of(text) : field.quote();
    return "%s was cut to fit the column %s, which is %s."
        .formatted(value, column.name(), column.type().sql());
  }

  private void loadNull(ByteWriter row) {
    if (!column.nullable()) {
      throw new PenstockException(
          ErrorCode.LOAD_NULL,
          "The column %s is NOT NULL, but the field %s."
              .formatted(column.name(), field.whyNull(delimited)));
    }
    codec.write(null, row);
  }

  private boolean loadText(ByteWriter row) {
    byte[] utf8 = field.utf8();
    int from = field.textStart();
    int to = field.textEnd();
    boolean fits = to - from <= length && field.isAscii();
    int end = fits ? to : requireNonNull(textFit).end(utf8, from, to);
    codec.writeText(utf8, from, end, row);
    return !fits && TextComparison.trimmedEnd(utf8, end, to) > end;
  }

  private boolean loadConverted(ByteWriter row) {
    Object value = converter.convert(field.value());
    if (value instanceof String text) {
      codec.write(fitter.convert(text), row);
      return text.codePoints().skip(length).anyMatch(character -> character != ' ');
    }
    if (value instanceof byte[] bytes) {
      codec.write(fitter.convert(bytes), row);
      return Values.significantEnd(bytes, 0, bytes.length) > length;
    }
    codec.write(value, row);
    return false;
  }
}
