package io.sheetberg.health;

import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a table's sums lack: periods without a file, and the amounts in invalid rows. */
public final class TableCautions implements CautionCheck {
  private static final int MOST_PERIODS = 12;
  private static final int MOST_AMOUNTS = 3;

  @Override
  public List<Caution> cautions(Overview overview) {
    List<Caution> cautions = new ArrayList<>();
    for (TableOverview table : overview.tables()) {
      List<String> missing = table.missingPeriods().stream().map(Period::toString).toList();
      if (!missing.isEmpty()) {
        String message =
            table.name() + " has no file for: " + Messages.list(missing, MOST_PERIODS, "; ") + ".";
        cautions.add(new Caution(CautionKind.PERIOD_MISSING, table.name(), missing, null, message));
      }
      if (!table.keptOut().isEmpty()) {
        cautions.add(keptOut(table));
      }
    }
    return cautions;
  }

  private static Caution keptOut(TableOverview table) {
    List<String> periods = new ArrayList<>();
    table
        .byPeriod()
        .forEach(
            (period, tally) -> {
              if (!period.isEmpty() && !tally.keptOut().isEmpty()) {
                periods.add(period);
              }
            });
    String message =
        "%s lacks %s. The rows are in %s%s."
            .formatted(table.name(), largest(table.keptOut()), table.name(), RecordTables.INVALID);
    return new Caution(CautionKind.AMOUNT_KEPT_OUT, table.name(), periods, null, message);
  }

  /** The largest few of some amounts by column, in words. */
  public static String largest(Map<String, Double> amounts) {
    return Messages.list(
        amounts.entrySet().stream()
            .sorted(Comparator.comparingDouble(amount -> -Math.abs(amount.getValue())))
            .map(sum -> String.format(Locale.ROOT, "%,.2f of %s", sum.getValue(), sum.getKey()))
            .toList(),
        MOST_AMOUNTS,
        "; ");
  }
}
