package io.sheetberg.report;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.health.TableCautions;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.terminal.TerminalText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jsoup.nodes.Element;

/** How the sheets' own totals compare with the rows that were loaded. */
final class TotalsChecks {

  private static final List<String> RESULTS =
      List.of(
          TotalsOutcome.MATCHED,
          TotalsOutcome.INCOMPLETE,
          TotalsOutcome.MISMATCH,
          TotalsOutcome.NONE);

  /** A sheet whose total is not the sum of its valid rows. */
  record Miss(FileEntry entry, SheetFingerprint sheet) {
    boolean isMismatch() {
      return sheet.totalsCheck().equals(TotalsOutcome.MISMATCH);
    }
  }

  private final Multiset<String> results = HashMultiset.create();
  private final List<Miss> misses = new ArrayList<>();

  TotalsChecks(List<FileEntry> entries) {
    for (FileEntry entry : entries) {
      for (SheetFingerprint sheet :
          entry
              .shownContributions()
              .flatMap(contribution -> contribution.sheets().stream())
              .toList()) {
        results.add(sheet.totalsCheck());
        if (sheet.totalsCheck().equals(TotalsOutcome.MISMATCH)
            || sheet.totalsCheck().equals(TotalsOutcome.INCOMPLETE)) {
          misses.add(new Miss(entry, sheet));
        }
      }
    }
    misses.sort(Comparator.comparing(miss -> !miss.isMismatch()));
  }

  /** Mismatches first. */
  List<Miss> misses() {
    return misses;
  }

  void draw(Element page) {
    Element section =
        Html.foldedSection(
            page,
            "Totals checks",
            TerminalText.number(results.count(TotalsOutcome.MATCHED)) + " matched",
            "A sheet's own total is its checksum. Incomplete means that it agrees once the invalid rows are added. Each mismatch is among the cautions.");
    Element legend = Html.add(section, "p", "legend");
    for (String result : RESULTS) {
      String label = result.equals(TotalsOutcome.NONE) ? "without a total" : result;
      String className = results.contains(result) ? result : "none";
      Html.add(
          legend,
          "span",
          "badge " + className,
          TerminalText.number(results.count(result)) + " " + label);
    }
    List<Miss> incomplete = misses.stream().filter(miss -> !miss.isMismatch()).toList();
    if (!incomplete.isEmpty()) {
      Element body = Html.table(section, "list", List.of("incomplete", "kept out"));
      for (Miss miss : incomplete.subList(0, Math.min(incomplete.size(), Html.MOST_ROWS))) {
        Element row = Html.row(body, miss.entry().path());
        Html.add(row.child(0), "small", "", miss.sheet().sheet());
        Html.add(row, "td", "", TableCautions.largest(miss.sheet().keptOut()));
      }
      Html.rest(section, incomplete.size(), Html.MOST_ROWS, "; see ingest_sheets");
    }
  }
}
