package io.sheetberg.health;

import io.sheetberg.ledger.SheetFingerprint;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the loaded sheets of one table and period say of themselves. */
public final class PeriodTally {
  /** The results of a totals check, from the least telling to the gravest. */
  private static final List<String> CHECKS = List.of("none", "matched", "incomplete", "mismatch");

  private final Map<String, Double> keptOut = new TreeMap<>();
  private String totalsCheck = "none";
  private String lastPath = "";
  private int files;

  /** The sheets of one file must come one after another. */
  void add(String path, SheetFingerprint sheet) {
    if (!path.equals(lastPath)) {
      files++;
      lastPath = path;
    }
    sheet.keptOut().forEach((column, amount) -> keptOut.merge(column, amount, Double::sum));
    if (CHECKS.indexOf(sheet.totalsCheck()) > CHECKS.indexOf(totalsCheck)) {
      totalsCheck = sheet.totalsCheck();
    }
  }

  public int files() {
    return files;
  }

  /** For each numeric column, the amount in invalid rows. */
  public Map<String, Double> keptOut() {
    return keptOut;
  }

  /** The gravest result among its sheets. */
  public String totalsCheck() {
    return totalsCheck;
  }
}
