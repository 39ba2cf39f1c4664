package io.penstock.core.value;

/** Turns values of one type into values of another. Converters may be shared between threads. */
@FunctionalInterface
public interface Converter {
  /**
   * Converts a value that is not NULL.
   *
   * @throws PenstockException if the target type cannot represent it
   */
  Object convert(Object value);
}
