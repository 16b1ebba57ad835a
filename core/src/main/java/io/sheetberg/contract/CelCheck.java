package io.sheetberg.contract;

import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelUnknownSet;
import dev.cel.runtime.Program;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A check that CEL's planner has turned into a program. */
record CelCheck(
    String name,
    String expression,
    List<String> columns,
    Program program,
    Map<String, Variable> variables,
    Nulls nulls)
    implements Check {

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
    if (nulls == Nulls.ALWAYS_UNKNOWN && hasNull(values)) {
      return Truth.UNKNOWN;
    }
    try {
      Object result =
          program.eval(name -> Optional.of(Objects.requireNonNull(variables.get(name)).of(values)));
      if (result instanceof Boolean holds) {
        return holds ? Truth.TRUE : Truth.FALSE;
      }
      return Truth.UNKNOWN;
    } catch (CelEvaluationException e) {
      return Truth.ERROR;
    }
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
