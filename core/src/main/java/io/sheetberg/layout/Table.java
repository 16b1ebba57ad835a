package io.sheetberg.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One table, from its titles to its notes. It gives each line a role as the lines arrive. */
final class Table {

  private final int firstRow;
  private final Header header;
  private final @Nullable String caption;
  private final Profile records;
  private final Screen screen;
  private final Asides asides;
  private final MergeFill fill;
  private final Checks checks;
  private final Totals totals;
  private final int lastColumn;
  private final List<Line> lines = new ArrayList<>();
  private int settled;
  private boolean streamed;

  /** {@code sample} holds the first lines after the header; they are still to be added. */
  Table(List<Line> titles, Header header, List<Line> sample, Setting setting) {
    this.header = header;
    lines.addAll(titles);
    lines.addAll(header.lines());
    lines.sort(Comparator.comparingInt(Line::number));
    titles.forEach(line -> line.skip(SkipKind.TITLE, "it stands above the table"));
    header.lines().forEach(Line::makeHeader);
    firstRow = (lines.isEmpty() ? sample : lines).get(0).number();
    caption = caption(titles);
    List<Line> first = Profile.sample(sample);
    lastColumn = lastColumn(header, first);
    records =
        new Profile(
            first.stream()
                .map(this::inside)
                .filter(line -> !header.isRepeatedBy(line) && line.column(0) <= lastColumn)
                .toList());
    Looks looks = new Looks(records, setting.hints(), titles, header);
    screen = new Screen(header, records, looks);
    asides = new Asides(header, records, setting, titles, sample);
    fill = new MergeFill(setting.merges(), records::isUsed);
    Rounding rounding = new Rounding(records.measures(), first);
    checks = new Checks(header, records, rounding);
    totals = new Totals(looks, rounding, checks, setting.lessons());
  }

  private static @Nullable String caption(List<Line> titles) {
    List<String> texts = titles.stream().filter(Line::isLone).map(line -> line.text(0)).toList();
    return texts.stream()
        .filter(Phrases.TABLE_NUMBER::isIn)
        .reduce((upper, lower) -> lower)
        .orElse(texts.isEmpty() ? null : texts.get(texts.size() - 1));
  }

  /** The last column that can be the table's: a blank column sets stray cells apart. */
  private static int lastColumn(Header header, List<Line> sample) {
    int widest = sample.stream().mapToInt(Line::lastColumn).max().orElse(0);
    int last = header.columns().isEmpty() ? widest : header.columns().last();
    if (widest <= last) {
      return last + 1;
    }
    Profile profile = new Profile(sample);
    for (int column = last + 1; column <= widest; column++) {
      boolean joins = profile.isUsual(column) || (profile.isUsed(column) && column == last + 1);
      last = joins ? column : last;
    }
    return last + 1;
  }

  private Line inside(Line line) {
    List<Line> part =
        line.lastColumn() <= lastColumn ? List.of() : Line.slice(List.of(line), 1, lastColumn);
    return part.isEmpty() ? line : part.get(0);
  }

  /** Marks the lines that need no closer look. */
  void screen(List<Line> next) {
    int labels = totals.readsAllLabels() ? Integer.MAX_VALUE : 1;
    for (Line line : next) {
      screen.mark(line, labels);
    }
  }

  TableEnd end() {
    return new TableEnd(header, records);
  }

  /**
   * Takes screened lines that more will follow, and settles those up to the row {@code horizon}.
   */
  void extend(List<Line> next, int horizon) {
    List<Line> own = take(next);
    asides.markMiddle(own);
    judge(own, horizon);
    settled = 0;
    while (settled < lines.size() && isSettled(lines.get(settled), horizon)) {
      settled++;
    }
  }

  private boolean isSettled(Line line, int horizon) {
    return line.number() <= horizon || !line.isRecord() || (line.isPlain() && totals.trustsLooks());
  }

  /** Takes the last screened lines. */
  void close(List<Line> last) {
    List<Line> own = take(last);
    asides.markEnd(own);
    judge(own, Totals.END);
    settled = lines.size();
  }

  private List<Line> take(List<Line> next) {
    List<Line> own = new ArrayList<>(next.size());
    for (Line line : next) {
      if (line.lastColumn() <= lastColumn || isLateColumn(line)) {
        own.add(line);
        lines.add(line);
        continue;
      }
      for (Line part : Line.slice(List.of(line), 1, lastColumn)) {
        screen(List.of(part));
        own.add(part);
        lines.add(part);
      }
      Line beside = Line.slice(List.of(line), lastColumn + 1, Integer.MAX_VALUE).get(0);
      beside.skip(SkipKind.NOTE, "it stands beside the table");
      lines.add(beside);
    }
    return own;
  }

  /** Whether a line runs on past the known columns without a blank one between. */
  private boolean isLateColumn(Line line) {
    return IntStream.rangeClosed(lastColumn, line.lastColumn()).allMatch(line::has);
  }

  private void judge(List<Line> own, int horizon) {
    own.forEach(fill::fill);
    totals.add(own, horizon);
  }

  /** The lines whose roles are known, and that have not been dropped. */
  List<Line> settled() {
    return lines.subList(0, settled);
  }

  /** The lines that are held, settled or not. */
  List<Line> lines() {
    return lines;
  }

  /** Whether the table has outgrown a window, so that {@link #lines} lacks its first. */
  boolean isStreamed() {
    return streamed;
  }

  void dropSettled() {
    streamed = true;
    if (settled > 0) {
      totals.fold(lines.get(settled - 1).number());
      settled().clear();
      settled = 0;
    }
  }

  int terms() {
    return totals.terms();
  }

  int firstRow() {
    return firstRow;
  }

  Header header() {
    return header;
  }

  Profile records() {
    return records;
  }

  @Nullable String caption() {
    return caption;
  }

  @Nullable String doubt() {
    return totals.doubt();
  }

  Checks checks() {
    return checks;
  }

  MergeFill fill() {
    return fill;
  }
}
