package io.sheetberg.sql;

import io.sheetberg.values.SourceName;
import java.util.Objects;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** {@code table_name_of(path [, sheet])}: the table of a sheet that no contract claims. */
public final class TableNameOf extends ScalarFunction {
  private static final long serialVersionUID = 1;

  public @Nullable String eval(@Nullable String path) {
    return eval(path, null);
  }

  public @Nullable String eval(@Nullable String path, @Nullable String sheet) {
    return path == null ? null : SourceName.of(path).table(Objects.requireNonNullElse(sheet, ""));
  }
}
