package io.sheetberg.sql;

import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.Objects;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** {@code period_of(path [, sheet])}: the {@code source_period} that the names give, or null. */
public final class PeriodOf extends ScalarFunction {
  private static final long serialVersionUID = 1;

  public @Nullable String eval(@Nullable String path) {
    return eval(path, null);
  }

  public @Nullable String eval(@Nullable String path, @Nullable String sheet) {
    Period period =
        path == null
            ? null
            : SourceName.of(path).period(Objects.requireNonNullElse(sheet, ""), null, null);
    return period == null ? null : period.toString();
  }
}
