package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.ast.CelMutableExpr.CelMutableIdent;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.navigation.TraversalOrder;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.runtime.CelEvaluationException;
import io.sheetberg.contract.CelCheck.Variable;
import io.sheetberg.values.ColumnType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compiles an expression against a contract's columns. Before the type check it rewrites three
 * things: every number becomes a {@link CelNumber}, {@code date('…')} a constant, and {@code column
 * == null} a flag, because a null is otherwise CEL's "unknown".
 */
final class CheckCompiler {
  private static final Set<String> GIVE_CEL_NUMBERS =
      Set.of(
          "size",
          "int",
          "double",
          "getFullYear",
          "getMonth",
          "getDate",
          "getDayOfMonth",
          "getDayOfWeek",
          "getDayOfYear",
          "getHours",
          "getMinutes",
          "getSeconds");
  private static final Set<String> MAY_IGNORE_A_NULL = Set.of("_&&_", "_||_", "_?_:_");
  // Far above any that the parser gives out.
  private static final long FIRST_NEW_ID = 1L << 32;

  private final Map<String, ColumnRule> contractColumns;
  private final CelCompilerBuilder checker = CelEnvironment.INSTANCE.compiler.toCompilerBuilder();
  private final List<String> columns = new ArrayList<>();
  private final Map<String, Variable> variables = new HashMap<>();
  private final Set<String> loopVariables = new HashSet<>();
  private boolean isComputed;
  private CelCheck.Nulls nulls = CelCheck.Nulls.ALWAYS_UNKNOWN;

  private CheckCompiler(Map<String, ColumnRule> contractColumns) {
    this.contractColumns = contractColumns;
  }

  /** Says what is wrong with the expression in an IllegalArgumentException. */
  static Check compile(String name, String expression, Map<String, ColumnRule> columns) {
    return new CheckCompiler(columns).compileAs(SimpleType.BOOL, name, expression);
  }

  /** As {@link #compile}, for an expression that gives one of the columns. */
  static Computation computation(
      String column, String expression, Map<String, ColumnRule> columns) {
    CheckCompiler compiler = new CheckCompiler(columns);
    compiler.isComputed = true;
    return compiler.compileAs(compiler.celType(column), column, expression);
  }

  private CelCheck compileAs(CelType result, String name, String expression) {
    checker.setResultType(result);
    try {
      return check(name, expression);
    } catch (CelValidationException e) {
      throw new IllegalArgumentException(explain(e.getErrors().get(0).getMessage()), e);
    } catch (CelEvaluationException | PatternSyntaxException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** CEL's first complaint in a contract's words; the later ones mostly follow from it. */
  private static String explain(String complaint) {
    String message =
        complaint
            .replaceAll(" \\(candidates: .*", "")
            .replaceAll(
                "found no matching overload for '_?(.*?)_?' applied to '(.*)'",
                "$1 cannot be used on $2")
            .replace("google.protobuf.Timestamp", "date")
            .replace("google.protobuf.Duration", "duration");
    if (message.matches("(?i).*(at: '=|input '(and|or)').*")) {
      return message + "; write ==, && and || for equals, and, or";
    }
    return message.matches(".*(date, string|string, date).*")
        ? message + "; write a date as date(\"2025-01-31\")"
        : message;
  }

  private CelCheck check(String name, String expression)
      throws CelValidationException, CelEvaluationException {
    CelMutableAst tree =
        CelMutableAst.fromCelAst(CelEnvironment.INSTANCE.compiler.parse(expression).getAst());
    // Parents come first, so that a loop is seen before its variable, and a call before its
    // literals.
    List<CelMutableExpr> nodes =
        CelNavigableMutableAst.fromAst(tree)
            .getRoot()
            .allNodes(TraversalOrder.PRE_ORDER)
            .map(CelNavigableMutableExpr::expr)
            .toList();
    nodes.forEach(this::rewrite);
    checkArgument(!columns.isEmpty() || isComputed, "it reads no column");
    CelAbstractSyntaxTree checked = checker.build().check(tree.toParsedAst()).getAst();
    return new CelCheck(
        name,
        expression,
        List.copyOf(columns),
        CelEnvironment.INSTANCE.runtime.createProgram(checked),
        variables,
        nulls);
  }

  private void rewrite(CelMutableExpr node) {
    Kind kind = node.getKind();
    if (kind == Kind.CONSTANT) {
      rewriteConstant(node);
    } else if (kind == Kind.CALL) {
      rewriteCall(node);
    } else if (kind == Kind.COMPREHENSION) {
      loopVariables.add(node.comprehension().iterVar());
      loopVariables.add(node.comprehension().accuVar());
      nulls = CelCheck.Nulls.EVALUATED;
    } else if (kind == Kind.IDENT && !loopVariables.contains(node.ident().name())) {
      String column = node.ident().name();
      declare(node, column, celType(column), CelCheck.column(index(column)));
    }
  }

  private void rewriteConstant(CelMutableExpr node) {
    CelConstant constant = node.constant();
    if (constant.getKind() == CelConstant.Kind.INT64_VALUE) {
      constant(node, CelNumber.TYPE, CelNumber.of(constant.int64Value()));
    } else if (constant.getKind() == CelConstant.Kind.DOUBLE_VALUE) {
      constant(node, CelNumber.TYPE, new CelNumber(BigDecimal.valueOf(constant.doubleValue())));
    }
  }

  private void rewriteCall(CelMutableExpr node) {
    CelMutableCall call = node.call();
    String function = call.function();
    List<CelMutableExpr> arguments = call.args();
    boolean ofText = arguments.size() == 1 && is(arguments.get(0), CelConstant.Kind.STRING_VALUE);
    if (MAY_IGNORE_A_NULL.contains(function)) {
      nulls = CelCheck.Nulls.EVALUATED;
    } else if (function.equals("_==_") || function.equals("_!=_")) {
      rewriteNullTest(node, arguments.get(0), arguments.get(1));
      rewriteNullTest(node, arguments.get(1), arguments.get(0));
    } else if (ofText && (function.equals("date") || function.equals("timestamp"))) {
      long millis = ColumnLoader.millis(arguments.get(0).constant().stringValue());
      constant(node, SimpleType.TIMESTAMP, Instant.ofEpochMilli(millis));
    } else if (ofText && function.equals("matches")) {
      Pattern.compile(arguments.get(0).constant().stringValue());
    } else if (GIVE_CEL_NUMBERS.contains(function)) {
      node.setCall(
          CelMutableCall.create("number", CelMutableExpr.ofCall(FIRST_NEW_ID + node.id(), call)));
    }
  }

  private void rewriteNullTest(CelMutableExpr node, CelMutableExpr column, CelMutableExpr other) {
    if (column.getKind() == Kind.IDENT && is(other, CelConstant.Kind.NULL_VALUE)) {
      int index = index(column.ident().name());
      boolean wantsNull = node.call().function().equals("_==_");
      nulls = CelCheck.Nulls.EVALUATED;
      declare(
          node, "$" + node.id(), SimpleType.BOOL, values -> (values[index] == null) == wantsNull);
    }
  }

  private static boolean is(CelMutableExpr node, CelConstant.Kind kind) {
    return node.getKind() == Kind.CONSTANT && node.constant().getKind() == kind;
  }

  private void constant(CelMutableExpr node, CelType type, Object value) {
    declare(node, "$" + node.id(), type, values -> value);
  }

  private void declare(CelMutableExpr node, String name, CelType type, Variable variable) {
    node.setIdent(CelMutableIdent.create(name));
    if (variables.putIfAbsent(name, variable) == null) {
      checker.addVar(name, type);
    }
  }

  private int index(String column) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return columns.indexOf(column);
  }

  private CelType celType(String column) {
    ColumnRule rule = contractColumns.get(column);
    if (rule == null) {
      throw new IllegalArgumentException(
          "\"%s\" is not under \"columns\"; %s"
              .formatted(column, ConfigErrors.suggest(column, contractColumns.keySet())));
    }
    ColumnType type = rule.type();
    if (type == null) {
      throw new IllegalArgumentException("the column \"" + column + "\" needs a type");
    }
    return switch (type.kind()) {
      case STRING -> SimpleType.STRING;
      case LONG, DOUBLE, DECIMAL -> CelNumber.TYPE;
      case BOOLEAN -> SimpleType.BOOL;
      case DATE, TIMESTAMP -> SimpleType.TIMESTAMP;
    };
  }
}
