package io.penstock.sql.function;

import static io.penstock.sql.function.Definition.Parameter.ANY;
import static io.penstock.sql.function.Functions.define;

import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.core.value.Arithmetic;
import io.penstock.core.value.Conversions;
import io.penstock.core.value.Converter;
import io.penstock.core.value.Operator;
import io.penstock.core.value.Scalars;
import java.util.Map;

/** Arithmetic. */
final class NumberFunctions {
  private NumberFunctions() {}

  static void addTo(Map<String, Definition> all) {
    for (Operator operator : Operator.values()) {
      all.put(
          operator.symbol(),
          define(
              given -> Arithmetic.of(operator, given.get(0).type(), given.get(1).type()).type(),
              signature -> arithmetic(operator, signature),
              ANY,
              ANY));
    }
    all.put(
        Functions.NEGATE,
        define(
            given -> Arithmetic.negation(given.get(0).type()).type(),
            signature -> Functions.of(Arithmetic.negation(signature.operand(0)).operation()),
            ANY));
    all.put("ABS", define(given -> absType(given.get(0).type()), NumberFunctions::abs, ANY));
    all.put(
        Functions.STEPS,
        define(given -> DataType.of(Kind.BIGINT), NumberFunctions::steps, ANY, ANY, ANY));
  }

  private static Body arithmetic(Operator operator, Signature signature) {
    Arithmetic bound = Arithmetic.of(operator, signature.operand(0), signature.operand(1));
    return arguments -> bound.apply(arguments[0], arguments[1]);
  }

  private static DataType absType(DataType operand) {
    return operand.kind().isNumeric() ? operand : Arithmetic.negation(operand).type();
  }

  private static Body abs(Signature signature) {
    Converter toNumber = Conversions.assignment(signature.operand(0), signature.type());
    Arithmetic.Unary negation = Arithmetic.negation(signature.type());
    Converter narrow = Conversions.assignment(negation.type(), signature.type());
    return arguments -> {
      Number number = (Number) toNumber.convert(arguments[0]);
      return number.doubleValue() < 0 ? narrow.convert(negation.apply(number)) : number;
    };
  }

  /** The value is never below the start, so their difference fits a long without a sign. */
  private static Body steps(Signature signature) {
    DataType type = signature.operand(0);
    return arguments ->
        Long.divideUnsigned(
            Scalars.toLong(type, arguments[0]) - Scalars.toLong(type, arguments[1]),
            (Long) arguments[2]);
  }
}
