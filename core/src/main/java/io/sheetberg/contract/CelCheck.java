package io.sheetberg.contract;

import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelUnknownSet;
import dev.cel.runtime.Program;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression that CEL's planner has turned into a program. */
record CelCheck(
    String name,
    String expression,
    List<String> columns,
    Program program,
    Map<String, Variable> variables,
    Nulls nulls)
    implements Check, Computation {

  /** What a name in the program stands for, given a record's values. */
  interface Variable {
    Object of(@Nullable Object[] values);
  }

  /** Whether a record with a null can still give true or false. */
  enum Nulls {
    ALWAYS_UNKNOWN,
    EVALUATED
  }

  private static final CelUnknownSet NULL = CelUnknownSet.create(0L);

  static Variable column(int index) {
    return values -> {
      Object value = values[index];
      return value instanceof Number number ? CelNumber.of(number) : value == null ? NULL : value;
    };
  }

  @Override
  public Truth evaluate(@Nullable Object[] values) {
    try {
      if (run(values) instanceof Boolean holds) {
        return holds ? Truth.TRUE : Truth.FALSE;
      }
      return Truth.UNKNOWN;
    } catch (CelEvaluationException e) {
      return Truth.ERROR;
    }
  }

  @Override
  public @Nullable Object compute(@Nullable Object[] values) {
    try {
      Object result = run(values);
      if (result instanceof CelNumber number) {
        return number.decimal();
      }
      return result instanceof String || result instanceof Boolean || result instanceof Instant
          ? result
          : null;
    } catch (CelEvaluationException e) {
      throw (ArithmeticException) new ArithmeticException("No result").initCause(e);
    }
  }

  private Object run(@Nullable Object[] values) throws CelEvaluationException {
    if (nulls == Nulls.ALWAYS_UNKNOWN && hasNull(values)) {
      return NULL;
    }
    return program.eval(
        name -> Optional.of(Objects.requireNonNull(variables.get(name)).of(values)));
  }

  private boolean hasNull(@Nullable Object[] values) {
    for (int column = 0; column < columns.size(); column++) {
      if (values[column] == null) {
        return true;
      }
    }
    return false;
  }
}
