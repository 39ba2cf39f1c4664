package io.penstock.sql.algebra;

import io.penstock.core.type.DataType;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A Teradata type as Calcite sees it. It is opaque, so that Calcite never applies its own rules of
 * conversion and comparison to a value.
 */
final class ValueType extends RelDataTypeImpl {
  private final DataType type;

  ValueType(DataType type) {
    this.type = type;
    computeDigest();
  }

  DataType type() {
    return type;
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return SqlTypeName.OTHER;
  }

  @Override
  public boolean isNullable() {
    return true;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type.sql()).append(type.unicode() ? " UNICODE " : " ").append(type.casing());
    if (type.format() != null) {
      text.append(" FORMAT ").append(type.format());
    }
  }
}
