package io.sheetberg.sql;

import io.sheetberg.values.DateText;
import java.time.LocalDateTime;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.jspecify.annotations.Nullable;

/** {@code parse_timestamp(text [, locale])}: the date and time that a text spells, or null. */
@FunctionHint(output = @DataTypeHint("TIMESTAMP(3)"))
public final class ParseTimestamp extends LocalizedFunction {
  private static final long serialVersionUID = 1;

  public @Nullable LocalDateTime eval(@Nullable String text) {
    return eval(text, null);
  }

  public @Nullable LocalDateTime eval(@Nullable String text, @Nullable String locale) {
    DateText date = new DateText();
    return text != null && date.readExpected(text) ? settle(date, locale) : null;
  }
}
