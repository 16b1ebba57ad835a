package io.sheetberg.sql;

import io.sheetberg.values.DateText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** {@code parse_date(text [, locale])}: the first date anywhere in a text, or null. */
public final class ParseDate extends LocalizedFunction {
  private static final long serialVersionUID = 1;

  public @Nullable LocalDate eval(@Nullable String text) {
    return eval(text, null);
  }

  public @Nullable LocalDate eval(@Nullable String text, @Nullable String locale) {
    DateText date = new DateText();
    boolean found = text != null && (date.readExpected(text) || date.find(text));
    LocalDateTime time = found ? settle(date, locale) : null;
    return time == null ? null : time.toLocalDate();
  }
}
