package io.penstock.core.type;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** The families of SQL type, each with the Java class that holds one of its values. */
public enum Kind {
  BYTEINT(Long.class),
  SMALLINT(Long.class),
  INTEGER(Long.class),
  BIGINT(Long.class),
  /** A value always has exactly its type's scale. */
  DECIMAL(BigDecimal.class),
  FLOAT(Double.class),
  /** A value is padded with blanks to its type's length. */
  CHAR(String.class),
  VARCHAR(String.class),
  /** A value is padded with zeros to its type's length. */
  BYTE(byte[].class),
  VARBYTE(byte[].class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  TIMESTAMP(LocalDateTime.class);

  private final Class<?> valueClass;

  Kind(Class<?> valueClass) {
    this.valueClass = valueClass;
  }

  public Class<?> valueClass() {
    return valueClass;
  }

  public boolean isInteger() {
    return valueClass == Long.class;
  }

  public boolean isNumeric() {
    return isInteger() || this == DECIMAL || this == FLOAT;
  }

  public boolean isText() {
    return valueClass == String.class;
  }

  public boolean isBinary() {
    return valueClass == byte[].class;
  }
}
