package io.sheetberg.report;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.SheetFingerprint;
import io.sheetberg.terminal.TerminalText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** How the sheets' own totals compare with the rows that were loaded. */
final class TotalsChecks {
  private static final String INCOMPLETE = "incomplete";
  private static final String MISMATCH = "mismatch";
  private static final List<String> RESULTS = List.of("matched", INCOMPLETE, MISMATCH, "none");

  /** A sheet whose total is not the sum of its valid rows. */
  record Miss(FileEntry entry, SheetFingerprint part) {
    boolean isMismatch() {
      return part.totalsCheck().equals(MISMATCH);
    }
  }

  private final Multiset<String> results = HashMultiset.create();
  private final List<Miss> misses = new ArrayList<>();

  TotalsChecks(List<FileEntry> entries) {
    for (FileEntry entry : entries) {
      for (SheetFingerprint part :
          entry.shownContributions().flatMap(feed -> feed.sheets().stream()).toList()) {
        results.add(part.totalsCheck());
        if (part.totalsCheck().equals(MISMATCH) || part.totalsCheck().equals(INCOMPLETE)) {
          misses.add(new Miss(entry, part));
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
        Html.section(
            page,
            "Totals checks",
            "A sheet's own total is its checksum. Incomplete means that it agrees once the invalid rows are added.");
    Element legend = Html.add(section.addClass("half"), "p", "legend");
    for (String result : RESULTS) {
      String label = result.equals("none") ? "without a total" : result;
      String className = results.contains(result) ? result : "none";
      Html.add(
          legend,
          "span",
          "badge " + className,
          TerminalText.number(results.count(result)) + " " + label);
    }
    if (!misses.isEmpty()) {
      Element body = Html.table(section, "list", List.of("file", "check", "kept out"));
      for (Miss miss : misses.subList(0, Math.min(misses.size(), Html.MOST_ROWS))) {
        Element row = Html.row(body, miss.entry().path());
        Html.add(row.child(0), "small", "", miss.part().sheet());
        Html.badge(row, miss.part().totalsCheck());
        Html.add(row, "td", "", keptOut(miss.part()));
      }
      Html.rest(section, misses.size(), Html.MOST_ROWS, "; see ingest_sheets");
    }
  }

  private static String keptOut(SheetFingerprint part) {
    return part.keptOut().entrySet().stream()
        .map(sum -> String.format(Locale.ROOT, "%,.2f of %s", sum.getValue(), sum.getKey()))
        .sorted()
        .collect(Collectors.joining(", "));
  }
}
