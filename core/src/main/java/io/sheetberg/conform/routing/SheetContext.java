package io.sheetberg.conform.routing;

import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.layout.scan.SheetScan;
import io.sheetberg.values.DateText;
import io.sheetberg.values.Period;
import io.sheetberg.workbook.Sheet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every pass over a sheet starts from.
 *
 * @param keys those of the file's earlier sheets, by table and period
 */
public record SheetContext(
    FileContext file,
    Sheet sheet,
    SheetScan scan,
    SheetClaim claim,
    @Nullable Period period,
    TableTypes types,
    Map<String, KeyIndex> keys) {
  // Dates lie mostly before a file's period, so two-digit years centre on an earlier year.
  private static final int YEARS_BEFORE_PERIOD = 25;

  public String name() {
    return sheet.name();
  }

  /** The year that a two-digit year lies nearest to, in a column without a full one. */
  public int usualYear() {
    return period == null ? DateText.USUAL_YEAR : period.start().getYear() - YEARS_BEFORE_PERIOD;
  }
}
