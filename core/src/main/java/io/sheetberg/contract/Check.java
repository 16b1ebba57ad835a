package io.sheetberg.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled CEL expression over one record. Threads may share it. */
public interface Check {
  /** A check fails on FALSE and ERROR; {@code skip_when} skips on TRUE alone. */
  enum Truth {
    TRUE,
    FALSE,
    /** The result depends on a null. */
    UNKNOWN,
    /** The expression has no result for these values, as after an overflow. */
    ERROR
  }

  /** The key under {@code checks}, or {@code skip_when}. */
  String name();

  String expression();

  /** The columns that the expression reads. Each has a declared type. */
  List<String> columns();

  /**
   * Evaluates the expression. The array is not kept, so the caller may fill it again.
   *
   * @param values one for each of {@link #columns()}: null, or by the column's type a String, Long,
   *     Double, BigDecimal, Boolean or, for a date (at midnight UTC) and a timestamp, an Instant
   */
  Truth evaluate(@Nullable Object[] values);
}
