package io.sheetberg.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled CEL expression that gives a column's value. Threads may share it. */
public interface Computation {
  String expression();

  /** The columns that the expression reads. Each has a declared type. */
  List<String> columns();

  /**
   * A String, BigDecimal, Boolean or Instant; null if the result depends on a null.
   *
   * @param values as for {@link Check#evaluate}
   * @throws ArithmeticException if there is no result, as on a division by zero
   */
  @Nullable Object compute(@Nullable Object[] values);
}
