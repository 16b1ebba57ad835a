package io.sheetberg.layout.scan;

import com.google.common.collect.Iterables;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.grammar.HeaderSearch;
import io.sheetberg.layout.grammar.SideBySide;
import io.sheetberg.layout.grammar.TableEnd;
import io.sheetberg.layout.sums.LateFindings;
import io.sheetberg.layout.sums.TotalFinder;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts a sheet's lines into tables, stacked and side by side, and lines that belong to none. */
final class TableFinder {
  /** The lines held back from a table that goes on, in case they start another. */
  static final int MARGIN = 32;

  private final Context context;
  private final boolean forced;
  private final List<Part> parts = new ArrayList<>();

  /** The table that goes on past the lines given so far. */
  @Nullable OpenTable open;

  /** What one reading of a sheet knows beforehand. */
  record Context(LayoutHints hints, LateFindings late) {}

  /** A whole table, or lines outside any. */
  record Part(@Nullable OpenTable table, List<Line> lines) {
    static Part outside(List<Line> lines, SkipKind kind) {
      lines.forEach(line -> line.skip(kind, "it belongs to no table"));
      return new Part(null, List.copyOf(lines));
    }
  }

  TableFinder(Context context) {
    this.context = context;
    forced = !context.hints().headerRows().isEmpty();
  }

  /** Hands over the parts finished since the last call. */
  List<Part> takeParts() {
    List<Part> taken = TextSheets.demote(parts, open != null);
    parts.clear();
    return taken;
  }

  /** Takes the sheet's last lines, which may be all of them. */
  List<Part> finish(List<Line> lines) {
    whole(lines);
    return takeParts();
  }

  /**
   * Takes lines that more will follow, and returns those to be given again. While a table is {@link
   * #open}, it must have screened them.
   *
   * @param horizon the last row that has enough rows after it to be judged
   */
  List<Line> advance(List<Line> lines, int horizon) {
    boolean last = horizon == TotalFinder.END;
    int limit = last ? lines.size() : Math.max(1, lines.size() - MARGIN);
    // Lone cells may turn out to be the footnotes, so they wait for what follows.
    while (!last && limit > lines.size() / 2 && lines.get(limit - 1).isLone()) {
      limit--;
    }
    if (open == null) {
      return start(lines, limit, horizon);
    }
    int end = end(open.header, open.records, lines, 0, limit);
    if (end >= 0 || last) {
      return close(open, lines, end < 0 ? limit : end);
    }
    open.add(lines.subList(0, limit), horizon);
    return lines.subList(limit, lines.size());
  }

  private void whole(List<Line> lines) {
    List<Line> rest = lines;
    while (!rest.isEmpty() || open != null) {
      rest = advance(rest, TotalFinder.END);
    }
  }

  /** Finds the first table in some lines, and returns the lines that it did not take. */
  private List<Line> start(List<Line> lines, int limit, int horizon) {
    boolean last = limit == lines.size();
    HeaderSearch search = new HeaderSearch(lines, context.hints());
    HeaderSearch.Start start = search.find();
    if (start == null && last) {
      parts.add(Part.outside(lines, SkipKind.NOTE));
      return List.of();
    }
    // So many lines are data, whatever they look like.
    start = start == null ? new HeaderSearch.Start(lines.subList(0, 1), 1) : start;
    StackedHeader header = new StackedHeader(start.header());
    int from = Math.min(lines.size(), start.body() + 1);
    int end = end(header, search.records(start.body()), lines, from, limit);
    boolean goesOn = end < 0 && !last;
    end = end < 0 ? Math.max(limit, start.body()) : end;
    List<Line> body = lines.subList(start.body(), end);
    List<Integer> bands = forced ? List.of() : new SideBySide(header, body).starts();
    List<Line> rest = bands.isEmpty() ? null : split(lines, bands, end, last);
    if (rest != null) {
      return rest;
    }
    List<Line> titles = new ArrayList<>(lines.subList(0, start.body()));
    titles.removeAll(header.lines);
    OpenTable table = new OpenTable(titles, header, body, context.late());
    body.forEach(table.totals::screen);
    if (goesOn) {
      open = table;
      table.add(body, horizon);
      lines.subList(end, lines.size()).forEach(table.totals::screen);
      return lines.subList(end, lines.size());
    }
    return close(table, lines.subList(start.body(), lines.size()), body.size());
  }

  private int end(StackedHeader header, RecordProfile usual, List<Line> lines, int from, int to) {
    return forced ? -1 : new TableEnd(header, usual).find(lines, from, to);
  }

  private List<Line> close(OpenTable table, List<Line> lines, int end) {
    table.add(lines.subList(0, end), TotalFinder.END);
    parts.add(new Part(table, table.lines));
    open = null;
    return lines.subList(end, lines.size());
  }

  /**
   * Takes tables side by side one after another, down to where a table spans them. If several go on
   * past these lines they cannot be handed over in turn, and null is returned.
   */
  private @Nullable List<Line> split(
      List<Line> lines, List<Integer> starts, int from, boolean last) {
    int end = bandsEnd(lines, starts, from);
    int margin = lines.get(Math.max(0, end - MARGIN)).number();
    List<List<Line>> ended = new ArrayList<>();
    List<Line> rest = lines.subList(end, lines.size());
    for (int band = 0; band <= starts.size(); band++) {
      int left = band == 0 ? 1 : starts.get(band - 1);
      int right = Items.get(starts, band, Integer.MAX_VALUE) - 1;
      List<Line> slice = Items.slice(lines.subList(0, end), left, right);
      if (last || end < lines.size() || Items.all(slice, line -> line.number() < margin)) {
        ended.add(slice);
      } else if (rest.isEmpty()) {
        rest = slice;
      } else {
        return null;
      }
    }
    ended.forEach(this::whole);
    return rest;
  }

  /** Where a table starts that runs across the blank columns between those above it. */
  private static int bandsEnd(List<Line> lines, List<Integer> starts, int from) {
    Predicate<Line> spans = line -> !line.isLone() && Items.any(starts, at -> line.has(at - 1));
    int end = from + Iterables.indexOf(lines.subList(from, lines.size()), spans::test);
    if (end < from || lines.subList(from / 2, from).stream().anyMatch(spans)) {
      return lines.size();
    }
    Predicate<Line> title = line -> line.isLone() && !line.opensWith(Phrase.NOTE);
    while (end > from && (lines.get(end).gap == 0 || title.test(lines.get(end - 1)))) {
      end--;
    }
    return end;
  }
}
