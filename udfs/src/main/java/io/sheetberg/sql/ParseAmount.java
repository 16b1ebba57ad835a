package io.sheetberg.sql;

import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.NumberText;
import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.jspecify.annotations.Nullable;

/** {@code parse_amount(text [, locale])}: the exact number, or null. */
@FunctionHint(output = @DataTypeHint("DECIMAL(38, 18)"))
public final class ParseAmount extends LocalizedFunction {
  private static final long serialVersionUID = 1;
  private static final int SCALE = 18;
  private static final int WHOLE_DIGITS = 20;

  public @Nullable BigDecimal eval(@Nullable String text) {
    return eval(text, null);
  }

  public @Nullable BigDecimal eval(@Nullable String text, @Nullable String locale) {
    LocaleConventions local = conventions(locale);
    NumberText number = new NumberText();
    if (text == null || !number.read(text)) {
      return null;
    }
    DecimalMark mark = number.allows(DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
    if (number.isAmbiguous()) {
      if (local == null) {
        return null;
      }
      mark = local.mark();
    }
    BigDecimal amount = number.toDecimal(mark).stripTrailingZeros();
    boolean fits = amount.scale() <= SCALE && amount.precision() - amount.scale() <= WHOLE_DIGITS;
    return fits ? amount : null;
  }
}
