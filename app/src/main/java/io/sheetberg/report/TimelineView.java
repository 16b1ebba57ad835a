package io.sheetberg.report;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.number;

import com.google.common.collect.Maps;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.report.Timeline.PeriodCell;
import io.sheetberg.report.Timeline.PeriodState;
import io.sheetberg.values.Period;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The grid of tables by period, and the charts of their rows. */
final class TimelineView {
  static final int MOST_PERIODS = 24;

  private static final int MOST_TABLES = 200;
  private static final int MOST_UNFOLDED = 12;
  private static final int PERIODS_IN_VIEW = 10;
  private static final int MOST_CHARTS = 12;
  private static final int MOST_BARS = 120;
  private static final int BAR_STEP = 10;
  private static final int CHART_HEIGHT = 100;

  private final Timeline timeline;
  private final NumberFormat compact =
      NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);

  TimelineView(Timeline timeline) {
    this.timeline = timeline;
  }

  /** Among many tables, those with nothing amiss are folded. */
  void grid(Element page) {
    Element section =
        Html.section(
            page,
            "Tables by period",
            "Valid rows. A corner marks invalid rows or a caution: point at it.");
    Html.legend(section, Stream.of(PeriodState.values()).map(PeriodState::toString).toList());
    Map<Boolean, List<String>> tables = timeline.tablesByCleanness();
    List<String> troubled = tables.getOrDefault(false, List.of());
    List<String> clean = tables.getOrDefault(true, List.of());
    if (clean.isEmpty() || troubled.size() + clean.size() <= MOST_UNFOLDED) {
      grids(section, Stream.concat(troubled.stream(), clean.stream()).toList());
    } else {
      grids(section, troubled);
      String title = "Tables without a gap, an invalid row or a doubtful file";
      grids(Html.fold(section, title, number(clean.size()), false), clean);
    }
  }

  /** A grid for each kind of period that these tables have. */
  private void grids(Element parent, List<String> tables) {
    Map<Period.Kind, Map<String, Map<Period, PeriodCell>>> kinds = new EnumMap<>(Period.Kind.class);
    Map<String, Map<String, PeriodCell>> undated = new TreeMap<>();
    for (String table : tables.stream().limit(MOST_TABLES).toList()) {
      timeline
          .dated()
          .getOrDefault(table, new TreeMap<>())
          .forEach(
              (period, slot) ->
                  kinds
                      .computeIfAbsent(period.kind(), kind -> new TreeMap<>())
                      .computeIfAbsent(table, name -> new TreeMap<>())
                      .put(period, slot));
      PeriodCell slot = timeline.undated().get(table);
      if (slot != null) {
        undated.put(table, Map.of("no period", slot));
      }
    }
    kinds.values().forEach(ofKind -> gridsByAge(parent, ofKind));
    if (!undated.isEmpty()) {
      grid(parent, undated);
    }
    Html.rest(parent, tables.size(), MOST_TABLES, " tables; `sheetberg status` lists them all");
  }

  void charts(Element page) {
    List<Map.Entry<String, NavigableMap<Period, PeriodCell>>> tables =
        timeline.dated().entrySet().stream()
            .filter(table -> table.getValue().size() > 1 && highest(table.getValue()) > 0)
            .sorted(Comparator.comparingLong(table -> -highest(table.getValue())))
            .toList();
    if (!tables.isEmpty()) {
      Element section =
          Html.foldedSection(
              page,
              "Rows over time",
              count(tables.size(), "table"),
              "Valid rows in each period, with invalid ones on top.");
      Element charts = Html.add(section, "div", "charts");
      tables.stream().limit(MOST_CHARTS).forEach(t -> chart(charts, t.getKey(), t.getValue()));
      Html.rest(section, tables.size(), MOST_CHARTS, " with fewer rows");
    }
  }

  /** A table that ended long before the others would have an empty row among them. */
  private void gridsByAge(Element parent, Map<String, Map<Period, PeriodCell>> tables) {
    Map<String, Map<Period, PeriodCell>> rest = new TreeMap<>(tables);
    while (!rest.isEmpty()) {
      List<Period> latest = Html.last(periodsOf(rest), PERIODS_IN_VIEW);
      Map<String, Map<Period, PeriodCell>> recent =
          new TreeMap<>(
              Maps.filterValues(rest, slots -> latest.stream().anyMatch(slots::containsKey)));
      grid(parent, recent);
      rest.keySet().removeAll(recent.keySet());
    }
  }

  private static <P extends Comparable<P>> List<P> periodsOf(
      Map<String, Map<P, PeriodCell>> tables) {
    return tables.values().stream().flatMap(t -> t.keySet().stream()).distinct().sorted().toList();
  }

  /** Where there are too many periods, the earlier ones count as one. */
  private <P extends Comparable<P>> void grid(
      Element section, Map<String, Map<P, PeriodCell>> tables) {
    List<P> all = periodsOf(tables);
    List<P> periods = Html.last(all, MOST_PERIODS);
    List<P> earlier = all.subList(0, all.size() - periods.size());
    List<String> headers = new ArrayList<>(List.of("table"));
    if (!earlier.isEmpty()) {
      headers.add("earlier");
    }
    periods.forEach(period -> headers.add(period.toString()));
    Element body = Html.table(section, "grid", headers);
    tables.forEach(
        (table, slots) -> {
          Element row = Html.row(body, table);
          if (!earlier.isEmpty()) {
            cell(
                row,
                earlier.stream()
                    .filter(slots::containsKey)
                    .map(slots::get)
                    .reduce(PeriodCell::plus)
                    .orElse(null));
          }
          periods.forEach(period -> cell(row, slots.get(period)));
        });
  }

  private void cell(Element row, @Nullable PeriodCell slot) {
    if (slot == null) {
      row.appendElement("td");
      return;
    }
    String rows = slot.valid() < 10_000 ? number(slot.valid()) : compact.format(slot.valid());
    String text = slot.state() == PeriodState.LOADED ? rows : slot.state().toString();
    String hint =
        Stream.concat(Stream.of(describe(slot)), slot.cautions().stream().map(CautionKind::heading))
            .collect(Collectors.joining(". "));
    boolean isFlawed =
        slot.invalid() > 0 || (slot.state() == PeriodState.LOADED && !slot.isClean());
    Html.hint(Html.add(row, "td", slot.state() + (isFlawed ? " flawed" : ""), text), hint);
  }

  private static void chart(Element charts, String table, NavigableMap<Period, PeriodCell> all) {
    List<Map.Entry<Period, PeriodCell>> slots = Html.last(List.copyOf(all.entrySet()), MOST_BARS);
    Element figure = charts.appendElement("figure");
    Element caption = Html.add(figure, "figcaption", "ends");
    Html.add(caption, "b", "", table);
    Html.add(caption, "span", "", "up to " + count(highest(all), "row"));
    Element svg =
        figure
            .appendElement("svg")
            .attr("viewBox", "0 0 " + slots.size() * BAR_STEP + " " + CHART_HEIGHT)
            .attr("preserveAspectRatio", "none")
            .attr("role", "img")
            .attr("aria-label", "Rows of " + table + " in each period");
    double scale = (double) CHART_HEIGHT / highest(all);
    for (int at = 0; at < slots.size(); at++) {
      PeriodCell slot = slots.get(at).getValue();
      Element group = svg.appendElement("g");
      Html.add(group, "title", "", slots.get(at).getKey() + ": " + describe(slot));
      bar(group, "bad", at, slot.invalid() == 0 ? 0 : (slot.valid() + slot.invalid()) * scale);
      bar(group, "good", at, slot.valid() * scale);
    }
    Element axis = Html.add(figure, "div", "ends");
    Html.add(axis, "span", "", slots.get(0).getKey().toString());
    Html.add(axis, "span", "", all.lastKey().toString());
  }

  private static void bar(Element group, String className, int place, double height) {
    long drawn = (long) Math.ceil(height);
    if (drawn > 0) {
      Html.add(group, "rect", className)
          .attr("x", String.valueOf(place * BAR_STEP + 1))
          .attr("y", String.valueOf(CHART_HEIGHT - drawn))
          .attr("width", String.valueOf(BAR_STEP - 2))
          .attr("height", String.valueOf(drawn));
    }
  }

  private static long highest(Map<Period, PeriodCell> slots) {
    return slots.values().stream().mapToLong(slot -> slot.valid() + slot.invalid()).max().orElse(0);
  }

  private static String describe(PeriodCell slot) {
    return number(slot.valid()) + " valid, " + number(slot.invalid()) + " invalid";
  }
}
