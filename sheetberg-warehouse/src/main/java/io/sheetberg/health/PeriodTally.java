package io.sheetberg.health;

import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.ledger.digest.SheetFingerprint;
import java.util.Map;
import java.util.TreeMap;

/** What the loaded sheets of one table and period say of themselves. */
public final class PeriodTally {

  private final Map<String, Double> keptOut = new TreeMap<>();
  private String totalsCheck = TotalsOutcome.NONE;
  private String lastPath = "";
  private int files;

  /** The sheets of one file must come one after another. */
  void add(String path, SheetFingerprint sheet) {
    if (!path.equals(lastPath)) {
      files++;
      lastPath = path;
    }
    sheet.keptOut().forEach((column, amount) -> keptOut.merge(column, amount, Double::sum));
    totalsCheck = TotalsOutcome.graver(totalsCheck, sheet.totalsCheck());
  }

  int files() {
    return files;
  }

  /** For each numeric column, the amount in invalid rows. */
  Map<String, Double> keptOut() {
    return keptOut;
  }

  /** The gravest result among its sheets. */
  String totalsCheck() {
    return totalsCheck;
  }
}
