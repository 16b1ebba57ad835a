package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The signals that a line gives by itself, before any arithmetic. */
final class Looks {
  private final Header header;
  private final Profile records;
  private final LayoutHints hints;
  private final List<String> titles;
  private final int[] measureOf;
  private final boolean[] isKey;
  private final int[] described;

  Looks(Header header, Profile records, LayoutHints hints, List<Line> titles) {
    this.titles = titles.stream().map(line -> " " + Wording.subject(line.label()) + " ").toList();
    this.header = header;
    this.records = records;
    this.hints = hints;
    int[] measures = records.measures();
    int width =
        IntStream.concat(IntStream.of(measures), IntStream.of(records.keys())).max().orElse(0) + 1;
    measureOf = new int[width];
    Arrays.fill(measureOf, -1);
    for (int measure = 0; measure < measures.length; measure++) {
      measureOf[measures[measure]] = measure;
    }
    isKey = new boolean[width];
    IntStream.of(records.keys()).forEach(column -> isKey[column] = true);
    int[] words = IntStream.of(records.keys()).filter(c -> !records.isMeasure(c)).toArray();
    described = words.length > 0 ? words : records.keys();
  }

  /**
   * Marks a line as plain, with its figures, if it can give no signal. This is the only work done
   * for most rows of a large sheet.
   */
  void screen(Line line) {
    line.markPlain(null);
    Row row = line.row();
    double[] figures = new double[records.measures().length];
    Arrays.fill(figures, Double.NaN);
    int keys = 0;
    for (int cell = 0; cell < row.size(); cell++) {
      int column = row.column(cell);
      int measure = column < measureOf.length ? measureOf[column] : -1;
      keys += column < isKey.length && isKey[column] ? 1 : 0;
      if (measure >= 0) {
        figures[measure] = line.figure(cell);
        if (records.isSummed(line, cell)
            || (Double.isNaN(figures[measure]) && line.kind(cell) != Kind.PLACEHOLDER)) {
          return;
        }
      } else if (row.type(cell) == CellType.TEXT
          && Wording.mayCount(row.text(cell))
          && Wording.of(row.text(cell)) != Wording.NONE) {
        return;
      }
    }
    boolean keyed = keys == records.keys().length || (!lacksKeys(line) && row.size() > 2);
    if (keyed && isShapedLikeRecord(line) && !isStyled(line) && !isPinned(line)) {
      line.markPlain(figures);
    }
  }

  private boolean isShapedLikeRecord(Line line) {
    return line.size() * 2 > records.usual().length
        && !isAfterGap(line)
        && (records.measures().length > 0 || !header.isRepeatedBy(line));
  }

  private boolean isPinned(Line line) {
    return hints.total() != LayoutHints.NONE.total() && line.holdsText(hints.total());
  }

  boolean isAfterGap(Line line) {
    return line.gap() > 0 && !records.isSpaced();
  }

  /** Whether the title is about a line's label, as "Rents in England" is about "England". */
  boolean isNamedInTitle(Line line) {
    if (titles.isEmpty()
        || line.kind(line.labelCell()) != Kind.TEXT
        || !isLabelledOnce() && described.length > 2) {
      return false;
    }
    String name = " " + Wording.subject(line.label()) + " ";
    return name.length() > 5
        && !Wording.of(line.label()).isTotal()
        && !line.label().matches(".*\\d{3}.*")
        && titles.stream().anyMatch(title -> title.contains(name));
  }

  /** Whether one label is all that describes a record. */
  boolean isLabelledOnce() {
    return described.length == 1;
  }

  /** A line's figures in the columns of numbers, NaN where it has none. */
  double[] figures(Line line) {
    double[] plain = line.plainFigures();
    return plain != null
        ? plain
        : IntStream.of(records.measures()).mapToDouble(line::figureIn).toArray();
  }

  Set<Signal> signals(Line line) {
    Set<Signal> signals = EnumSet.noneOf(Signal.class);
    if (!line.isPlain()) {
      addWording(line, signals);
      addShape(line, signals);
    }
    return signals;
  }

  /** Whether some signals suffice, once the objections are added to them. */
  boolean isTotal(Line line, Set<Signal> signals) {
    if (Signal.weigh(signals) < Signal.ENOUGH) {
      return false;
    }
    boolean overruled =
        signals.contains(Signal.HABIT)
            || signals.contains(Signal.SUM_FORMULA)
            || signals.contains(Signal.WORDED_LIKE_OTHERS)
            || signals.containsAll(Set.of(Signal.COVERS_ALL, Signal.ADDS_UP_BEYOND_CHANCE));
    if (!overruled && isFullyDescribed(line)) {
      signals.add(Signal.FULLY_DESCRIBED);
    }
    if (line.holdsText(hints.record())) {
      signals.add(Signal.CONTRACT_RECORD);
    }
    return Signal.weigh(signals) >= Signal.ENOUGH;
  }

  /** Whether a line has the many details of a ledger's entry, which a total has no use for. */
  private boolean isFullyDescribed(Line line) {
    int missing = Profile.missing(line, described);
    boolean dated =
        IntStream.of(described).anyMatch(column -> records.isDated(column) && line.has(column));
    return described.length - missing >= (dated ? 2 : 3)
        && missing * 4 <= described.length
        && Wording.of(line.text(0)).compareTo(Wording.TOTAL_OF) < 0;
  }

  private void addWording(Line line, Set<Signal> signals) {
    Wording most = Wording.NONE;
    for (int cell = 0; cell < line.size(); cell++) {
      Wording wording = line.kind(cell) == Kind.TEXT ? Wording.of(line.text(cell)) : Wording.NONE;
      // A later cell is more often a unit or a description, such as "Percent" or "Net pay".
      boolean counts = wording.isTotal() || cell == line.labelCell();
      most = counts && wording.compareTo(most) > 0 ? wording : most;
      if (records.isSummed(line, cell)) {
        signals.add(Signal.SUM_FORMULA);
      }
    }
    switch (most) {
      case NONE -> {}
      case SUMMARY -> signals.add(Signal.SAYS_SUMMARY);
      case OPENS_WITH_TOTAL -> signals.add(Signal.OPENS_WITH_TOTAL);
      case STATISTIC -> signals.add(Signal.SAYS_STATISTIC);
      case TOTAL_OF -> signals.add(Signal.SAYS_TOTAL_OF);
      case TOTAL -> signals.add(Signal.SAYS_TOTAL);
    }
    if (isPinned(line)) {
      signals.add(Signal.CONTRACT_TOTAL);
    }
  }

  private void addShape(Line line, Set<Signal> signals) {
    if (line.count(Kind.FIGURE) == 0) {
      if (!signals.isEmpty() && !signals.contains(Signal.SUM_FORMULA)) {
        signals.add(Signal.NO_FIGURES);
      }
      return;
    }
    if (line.column(0) == records.stub()
        && records.isValued(records.stub())
        && line.kind(0) == Kind.TEXT
        && Character.isLetter(line.text(0).charAt(0))) {
      signals.add(Signal.MISPLACED_LABEL);
    }
    if (Profile.missing(line, described) * 2 > described.length) {
      signals.add(Signal.NAMELESS);
    } else if (lacksKeys(line)) {
      signals.add(Signal.PARTLY_NAMELESS);
    }
    if (isStyled(line)) {
      signals.add(Signal.STYLED);
    }
    boolean misplaced = false;
    for (int cell = 0; cell < line.size(); cell++) {
      if (line.kind(cell) == Kind.FIGURE) {
        if (records.isAmount(line.column(cell))) {
          return;
        }
        misplaced |= records.isWordy(line.column(cell));
      }
    }
    if (misplaced && signals.contains(Signal.NAMELESS)) {
      signals.add(Signal.MISPLACED_NUMBER);
    }
  }

  private boolean lacksKeys(Line line) {
    int[] keys = records.keys();
    return keys.length > 0
        && (!line.has(keys[0]) || Profile.missing(line, described) * 2 >= described.length);
  }

  private boolean isStyled(Line line) {
    int last = line.size() - 1;
    return records.standsOut(line, 0)
        || records.standsOut(line, last)
        || records.isRuledOff(line, last);
  }
}
