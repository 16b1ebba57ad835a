package io.sheetberg.sql;

import io.sheetberg.values.Names;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** {@code column_name_of(header)}: the column that a header gives without a contract. */
public final class ColumnNameOf extends ScalarFunction {
  private static final long serialVersionUID = 1;

  public @Nullable String eval(@Nullable String header) {
    return header == null ? null : Names.column(header);
  }
}
