package io.penstock.core.row;

import io.penstock.core.catalog.Column;
import io.penstock.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into rows and back. It is thread-safe.
 *
 * <p>A row is an Avro record in binary form, and a nullable column is the union {@code [null, T]}:
 *
 * <ul>
 *   <li>integers, and DECIMAL of up to 18 digits (unscaled): {@code long}
 *   <li>wider DECIMAL (unscaled): {@code bytes}, the shortest big-endian two's complement
 *   <li>FLOAT: {@code double}
 *   <li>CHAR (without its pad) and VARCHAR: {@code string}
 *   <li>BYTE and VARBYTE: {@code bytes}
 *   <li>DATE: {@code int}, the epoch day
 *   <li>TIME and TIMESTAMP: {@code long}, microseconds of the day and since the epoch
 * </ul>
 */
public final class RowCodec {
  private final ColumnCodec[] columns;

  public RowCodec(List<Column> columns) {
    this.columns = ColumnCodec.of(columns);
  }

  /** Returns the codec of rows whose columns are all nullable. */
  public static RowCodec ofTypes(List<DataType> types) {
    return new RowCodec(types.stream().map(type -> Column.of("", type)).toList());
  }

  /** Encodes values that already have their columns' types. */
  public byte[] encode(@Nullable Object[] values) {
    ByteWriter out = new ByteWriter();
    encode(values, out);
    return out.toByteArray();
  }

  /** Appends the row to {@code out}. */
  public void encode(@Nullable Object[] values, ByteWriter out) {
    if (values.length != columns.length) {
      throw new IllegalArgumentException(
          values.length + " values for " + columns.length + " columns");
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].write(values[i], out);
    }
  }

  public @Nullable Object[] decode(byte[] row, int offset) {
    ByteReader in = new ByteReader(row, offset);
    @Nullable Object[] values = new Object[columns.length];
    for (int i = 0; i < columns.length; i++) {
      values[i] = columns[i].read(row, in);
    }
    return values;
  }

  /** Decodes each wanted column into its own position, and leaves the other positions alone. */
  public void decode(byte[] row, int offset, boolean[] wanted, @Nullable Object[] into) {
    int count = wanted.length;
    while (count > 0 && !wanted[count - 1]) {
      count--;
    }
    ByteReader in = new ByteReader(row, offset);
    for (int i = 0; i < count; i++) {
      if (wanted[i]) {
        into[i] = columns[i].read(row, in);
      } else {
        columns[i].skip(in);
      }
    }
  }
}
