package io.sheetberg.report;

import io.sheetberg.terminal.TerminalText;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jsoup.nodes.Element;

/** The columns that some periods fill and others do not. */
final class ColumnDrift {
  private static final int MOST_TABLES = 50;
  private static final int MOST_COLUMNS = 20;

  private final Map<String, NavigableMap<Period, Set<String>>> tables = new TreeMap<>();

  void add(String table, Period period, List<String> columns) {
    tables
        .computeIfAbsent(table, name -> new TreeMap<>())
        .computeIfAbsent(period, unused -> new HashSet<>())
        .addAll(columns);
  }

  void draw(Element page) {
    List<Map.Entry<String, NavigableMap<Period, Set<String>>>> drifting =
        tables.entrySet().stream().filter(table -> !uneven(table.getValue()).isEmpty()).toList();
    if (drifting.isEmpty()) {
      return;
    }
    Element section =
        Html.foldedSection(
            page,
            "Column drift",
            TerminalText.count(drifting.size(), "table"),
            "Columns that have values in only some periods. One that stops where another starts may be a new name for it.");
    drifting.stream().limit(MOST_TABLES).forEach(t -> draw(section, t.getKey(), t.getValue()));
    Html.rest(section, drifting.size(), MOST_TABLES, " tables; see ingest_events");
  }

  private static void draw(
      Element section, String table, NavigableMap<Period, Set<String>> periods) {
    List<PeriodRange> runs = Html.last(runs(periods), TimelineView.MOST_PERIODS);
    List<String> headers = new ArrayList<>(List.of("column"));
    runs.forEach(run -> headers.add(run.label()));
    Set<String> uneven = uneven(periods);
    Element fold = Html.fold(section, table, TerminalText.count(uneven.size(), "column"), false);
    Element body = Html.table(fold, "grid", headers);
    for (String column : uneven.stream().limit(MOST_COLUMNS).toList()) {
      Element row = Html.row(body, column);
      for (PeriodRange run : runs) {
        boolean isFilled = run.columns().contains(column);
        Html.add(row, "td", isFilled ? "loaded" : "missing", isFilled ? "filled" : "empty");
      }
    }
    Html.rest(fold, uneven.size(), MOST_COLUMNS, " columns");
  }

  /** Periods that follow one another with the same columns. */
  private record PeriodRange(Period first, Period last, Set<String> columns) {
    String label() {
      return first.equals(last) ? first.toString() : first + " to " + last;
    }
  }

  private static List<PeriodRange> runs(NavigableMap<Period, Set<String>> periods) {
    List<PeriodRange> runs = new ArrayList<>();
    periods.forEach(
        (period, columns) -> {
          boolean goesOn = !runs.isEmpty() && runs.get(runs.size() - 1).columns().equals(columns);
          runs.add(
              new PeriodRange(
                  goesOn ? runs.remove(runs.size() - 1).first() : period, period, columns));
        });
    return runs;
  }

  private static Set<String> uneven(Map<Period, Set<String>> periods) {
    Set<String> columns = new TreeSet<>();
    periods.values().forEach(columns::addAll);
    columns.removeIf(column -> periods.values().stream().allMatch(in -> in.contains(column)));
    return columns;
  }
}
