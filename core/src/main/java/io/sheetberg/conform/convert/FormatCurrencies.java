package io.sheetberg.conform.convert;

import io.sheetberg.values.Currencies;
import io.sheetberg.workbook.CellStyle;
import java.util.HashMap;
import java.util.Map;

/** The currencies that the number formats of one column name. */
public final class FormatCurrencies {
  private final Map<String, String> byUnit = new HashMap<>();

  /** As {@link NumberText#currency}. */
  public String of(CellStyle style) {
    String unit = style.marks().unit();
    return unit.isEmpty() ? "" : byUnit.computeIfAbsent(unit, Currencies::named);
  }
}
