package io.penstock.core.record;

import io.penstock.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything needed to read fields out of an input's bytes.
 *
 * @param indicators whether each record starts with null bits
 * @param ansiDates whether a DATE field is ten characters rather than a 4-byte integer
 */
public record Layout(
    RecordFormat format,
    SessionCharset charset,
    boolean indicators,
    boolean ansiDates,
    List<Field> fields) {

  /**
   * A field of a record.
   *
   * @param type its length counts bytes, not characters
   * @param nullIf the value that stands for NULL, without quotes (hex digits for BYTE and VARBYTE)
   */
  public record Field(String name, DataType type, @Nullable String nullIf) {}

  public Layout {
    fields = List.copyOf(fields);
  }
}
