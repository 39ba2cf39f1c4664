package io.penstock.sql.function;

import io.penstock.core.row.RowCodec;
import io.penstock.core.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values of one type, any of which may be NULL. */
public record Constants(DataType type, List<@Nullable Object> values) {
  public static Constants decode(DataType type, int count, byte[] encoded) {
    return new Constants(type, Arrays.asList(codec(type, count).decode(encoded, 0)));
  }

  public byte[] encode() {
    return codec(type, values.size()).encode(values.toArray());
  }

  private static RowCodec codec(DataType type, int count) {
    return RowCodec.ofTypes(Collections.nCopies(count, type));
  }

  // Byte strings are arrays, which a list would compare by identity.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constants that
        && type.equals(that.type)
        && Arrays.deepEquals(values.toArray(), that.values.toArray());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values.toArray());
  }
}
