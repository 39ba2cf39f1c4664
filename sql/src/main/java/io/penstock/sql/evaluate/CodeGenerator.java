package io.penstock.sql.evaluate;

import io.penstock.sql.algebra.ScalarOperator;
import io.penstock.sql.algebra.Terms;
import io.penstock.sql.function.Body;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.*;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;

/**
 * Has Calcite translate terms into Java, and Janino compile that. The source holds only positions
 * in two arrays, never a name or a value from the request.
 */
final class CodeGenerator {
  private static final ParameterExpression ROW = Expressions.parameter(Object[].class, "row");
  private static final ParameterExpression BODIES = Expressions.parameter(Body[].class, "bodies");
  private static final RelDataType NO_INPUT = Terms.rowType(List.of());

  private final List<Body> bodies = new ArrayList<>();

  /** The flat program of the term in hand, in which each call refers to earlier ones. */
  private final List<RexNode> program = new ArrayList<>();

  private int functions;

  private CodeGenerator() {}

  static GeneratedCode generate(List<RexNode> terms, BitSet chosen) {
    var generator = new CodeGenerator();
    var methods = new StringBuilder();
    var calls = new StringBuilder();
    for (int i : chosen.stream().toArray()) {
      methods.append("Object term" + i + "(Object[] row) ").append(generator.block(terms.get(i)));
      calls.append("results[" + i + "] = term" + i + "(row);\n");
    }
    GeneratedCode code =
        compile(methods + "public void evaluate(Object[] row, Object[] results) {" + calls + "}");
    code.bodies = generator.bodies.toArray(Body[]::new);
    return code;
  }

  private static GeneratedCode compile(String classBody) {
    var compiler = new ClassBodyEvaluator();
    // The default is the thread's context loader, which need not see this module.
    compiler.setParentClassLoader(GeneratedCode.class.getClassLoader());
    compiler.setExtendedClass(GeneratedCode.class);
    try {
      compiler.cook(classBody);
      return compiler.getClazz().asSubclass(GeneratedCode.class).getConstructor().newInstance();
    } catch (CompileException | ReflectiveOperationException e) {
      throw new IllegalStateException("Generated code does not compile: " + e.getMessage(), e);
    }
  }

  private String block(RexNode term) {
    program.clear();
    RexLocalRef result = flatten(term);
    RelDataType output = Terms.TYPES.builder().add("result", result.getType()).build();
    var block = new BlockBuilder();
    List<Expression> results =
        RexToLixTranslator.translateProjects(
            new RexProgram(NO_INPUT, program, List.of(result), null, output),
            Terms.TYPES,
            SqlConformanceEnum.DEFAULT,
            block,
            null,
            null,
            ROW,
            (list, index, type) -> element(ROW, index),
            null);
    block.add(Expressions.return_(null, results.get(0)));
    return Expressions.toString(block.toBlock());
  }

  private RexLocalRef flatten(RexNode term) {
    RelDataType type = term.getType();
    if (term instanceof RexInputRef column) {
      return function(type, List.of(), arguments -> element(ROW, column.getIndex()));
    }
    RexCall call = (RexCall) term;
    List<RexLocalRef> operands = call.getOperands().stream().map(this::flatten).toList();
    if (call.getOperator() instanceof ScalarOperator scalar) {
      Expression body = element(BODIES, bodies.size());
      bodies.add(scalar.body());
      Type result = Terms.isCondition(term) ? Boolean.class : Object.class;
      return function(
          type,
          operands,
          arguments ->
              Expressions.convert_(
                  Expressions.call(
                      body, "apply", Expressions.newArrayInit(Object.class, arguments)),
                  result));
    }
    if (term.isA(SqlKind.AND) || term.isA(SqlKind.OR)) {
      return shortCircuit(call, operands);
    }
    return add(type, call.getOperator(), operands);
  }

  /** Calcite evaluates every operand of AND and OR, so each later one is guarded by a CASE. */
  private RexLocalRef shortCircuit(RexCall chain, List<RexLocalRef> operands) {
    RelDataType type = chain.getType();
    SqlOperator decided =
        chain.isA(SqlKind.AND) ? SqlStdOperatorTable.IS_FALSE : SqlStdOperatorTable.IS_TRUE;
    RexLocalRef result = operands.get(0);
    for (RexLocalRef next : operands.subList(1, operands.size())) {
      RexLocalRef guard = add(type, decided, List.of(result));
      RexLocalRef skipped = add(Terms.BUILDER.makeNullLiteral(type));
      RexLocalRef guarded = add(type, SqlStdOperatorTable.CASE, List.of(guard, skipped, next));
      result = add(type, chain.getOperator(), List.of(result, guarded));
    }
    return result;
  }

  private RexLocalRef function(
      RelDataType type, List<RexLocalRef> operands, Function<List<Expression>, Expression> code) {
    var name = new SqlIdentifier("f" + functions++, SqlParserPos.ZERO);
    var operator =
        new SqlUserDefinedFunction(
            name, SqlKind.OTHER_FUNCTION, binding -> type, null, null, new Inline(code));
    return add(type, operator, operands);
  }

  private RexLocalRef add(RelDataType type, SqlOperator operator, List<RexLocalRef> operands) {
    return add(Terms.BUILDER.makeCall(type, operator, List.<RexNode>copyOf(operands)));
  }

  private RexLocalRef add(RexNode node) {
    program.add(node);
    return new RexLocalRef(program.size() - 1, node.getType());
  }

  private static Expression element(Expression array, int index) {
    return Expressions.arrayIndex(array, Expressions.constant(index));
  }

  /** A function that is NULL if any argument is, and otherwise the given code. */
  private record Inline(Function<List<Expression>, Expression> code)
      implements ImplementableFunction {
    @Override
    public CallImplementor getImplementor() {
      return RexImpTable.createImplementor(
          (translator, call, arguments) -> code.apply(arguments), NullPolicy.STRICT, false);
    }

    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }
  }
}
