package io.sheetberg.contract;

import com.google.errorprone.annotations.Immutable;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Standard CEL, with its operators extended to {@link CelNumber} and a few functions added. */
final class CelEnvironment {
  // CEL takes only immutable functions.
  @Immutable
  private interface Operator {
    BigDecimal apply(BigDecimal left, BigDecimal right);
  }

  @Immutable
  private interface Ordering {
    boolean test(int order);
  }

  private static final CelType NUMBER = CelNumber.TYPE;
  private static final int MAX_PLACES = 38;
  private static final CelOptions OPTIONS =
      CelOptions.current()
          .enableHeterogeneousNumericComparisons(true)
          .comprehensionMaxIterations(10_000)
          .build();

  static final CelEnvironment INSTANCE = new CelEnvironment();

  private final List<CelFunctionDecl> declarations = new ArrayList<>();
  private final List<CelFunctionBinding> bindings = new ArrayList<>();
  final CelCompiler compiler;
  final CelRuntime runtime;

  private CelEnvironment() {
    arithmetic("_+_", BigDecimal::add);
    arithmetic("_-_", BigDecimal::subtract);
    arithmetic("_*_", BigDecimal::multiply);
    arithmetic("_/_", (left, right) -> left.divide(right, MathContext.DECIMAL128));
    arithmetic("_%_", BigDecimal::remainder);
    arithmetic("round", CelEnvironment::round);
    comparison("_<_", order -> order < 0);
    comparison("_<=_", order -> order <= 0);
    comparison("_>_", order -> order > 0);
    comparison("_>=_", order -> order >= 0);
    unary("-_", NUMBER, number -> new CelNumber(number.decimal().negate()));
    unary("abs", NUMBER, number -> new CelNumber(number.decimal().abs()));
    unary(
        "days", SimpleType.DURATION, number -> Duration.ofDays(number.decimal().longValueExact()));
    unary("string", SimpleType.STRING, CelNumber::toString);
    unary("int", SimpleType.INT, number -> number.decimal().toBigInteger().longValueExact());
    unary("double", SimpleType.DOUBLE, number -> number.decimal().doubleValue());
    add(
        "number",
        NUMBER,
        List.of(SimpleType.DYN),
        CelFunctionBinding.from("number_of", Number.class, CelNumber::of));
    compiler =
        CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addFunctionDeclarations(declarations)
            .build();
    runtime =
        CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .addFunctionBindings(bindings)
            .build();
  }

  private static BigDecimal round(BigDecimal number, BigDecimal places) {
    int scale = Math.max(-MAX_PLACES, Math.min(MAX_PLACES, places.intValueExact()));
    return number.setScale(scale, RoundingMode.HALF_UP);
  }

  private void arithmetic(String function, Operator operator) {
    binary(function, NUMBER, (a, b) -> new CelNumber(operator.apply(a.decimal(), b.decimal())));
  }

  private void comparison(String function, Ordering holds) {
    binary(function, SimpleType.BOOL, (a, b) -> holds.test(a.decimal().compareTo(b.decimal())));
  }

  private void unary(String function, CelType result, CelFunctionOverload.Unary<CelNumber> body) {
    add(
        function,
        result,
        List.of(NUMBER),
        CelFunctionBinding.from(function + "number", CelNumber.class, body));
  }

  private void binary(
      String function, CelType result, CelFunctionOverload.Binary<CelNumber, CelNumber> body) {
    add(
        function,
        result,
        List.of(NUMBER, NUMBER),
        CelFunctionBinding.from(function + "numbers", CelNumber.class, CelNumber.class, body));
  }

  private void add(
      String function, CelType result, List<CelType> parameters, CelFunctionBinding binding) {
    declarations.add(
        CelFunctionDecl.newFunctionDeclaration(
            function,
            CelOverloadDecl.newGlobalOverload(binding.getOverloadId(), result, parameters)));
    bindings.add(binding);
  }
}
