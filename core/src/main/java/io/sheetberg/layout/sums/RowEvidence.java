package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.features.TableTop;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The signals that a line gives by itself, before any arithmetic. */
public final class RowEvidence {
  private static final int SORTED = 10;

  public final RecordProfile records;
  public final StackedHeader header;
  private final LayoutHints hints;
  private final List<Line> titles;

  public RowEvidence(TableTop top, RecordProfile records, LayoutHints hints) {
    this.records = records;
    this.hints = hints;
    header = top.header();
    titles = top.titles();
  }

  /** False for a line that the contract lists under records. */
  boolean mayBeTotal(Line line) {
    return !line.holdsText(hints.record());
  }

  boolean isPinned(Line line) {
    return hints.listsTotals() && line.holdsText(hints.total());
  }

  /** The places among a line's figures of those that no header or title calls rates. */
  int[] additiveMeasures() {
    int[] columns = records.measures();
    boolean rates = titles.stream().flatMap(Line::texts).anyMatch(Phrase.RATIO::isIn);
    return IntStream.range(0, rates ? 0 : columns.length)
        .filter(measure -> records.isAmount(columns[measure]) && !header.isRatio(columns[measure]))
        .toArray();
  }

  boolean isStyled(Line line) {
    int last = line.size() - 1;
    return records.standsOut(line, 0)
        || records.standsOut(line, last)
        || records.isRuledOff(line, last);
  }

  /** Whether the title is about a line's label, as "Rents in England" is about "England". */
  boolean isNamedInTitle(Line line) {
    String label = line.label();
    if (titles.isEmpty()
        || records.descriptions().length > 2
        || line.kind(line.labelCell()) != Kind.TEXT
        || Wording.of(label).isTotal()
        || Phrase.YEAR.isIn(label)) {
      return false;
    }
    String name = Wording.subject(label);
    return name.length() > 3
        && titles.stream()
            .map(title -> " " + Wording.subject(title.label()) + " ")
            .anyMatch(title -> title.contains(" " + name + " "));
  }

  /** Whether a label is "All regions" in a table that is headed or titled by region. */
  private boolean namesAll(Line line) {
    Stream<String> stubs = header.levels(line.labelColumn()).stream();
    return Stream.concat(stubs, titles.stream().map(Line::label))
        .anyMatch(text -> Wording.isAllOf(line.label(), text));
  }

  /** A line's figures in the columns of numbers, NaN where it has none. */
  public double[] figures(Line line) {
    double[] plain = line.plainFigures();
    return plain != null
        ? plain
        : IntStream.of(records.measures()).mapToDouble(line::figureIn).toArray();
  }

  /** A line's figures, without any signals. */
  Term term(Line line) {
    return new Term(EnumSet.noneOf(Signal.class), line, figures(line));
  }

  /**
   * Whether the first of some lines is a country out of order, and the rest are sorted and none.
   */
  static boolean isCountryBefore(List<Line> lines) {
    Comparator<String> order = String.CASE_INSENSITIVE_ORDER;
    List<String> labels = Lists.transform(lines, Line::label);
    long falls =
        IntStream.range(2, labels.size())
            .filter(at -> order.compare(labels.get(at - 1), labels.get(at)) >= 0)
            .count();
    return labels.size() > SORTED
        && falls * SORTED < labels.size() * 2L
        && labels.subList(1, SORTED).stream()
            .anyMatch(label -> order.compare(labels.get(0), label) > 0)
        && Wording.isCountry(labels.get(0))
        && labels.stream().filter(Wording::isCountry).count() * 5 < labels.size();
  }

  Set<Signal> signals(Line line) {
    Set<Signal> signals = EnumSet.noneOf(Signal.class);
    if (line.isPlain()) {
      return signals;
    }
    addWording(line, signals);
    if (signals.contains(Signal.SAYS_SUMMARY) && namesAll(line)) {
      signals.add(Signal.NAMES_WHOLE);
    }
    if (isPinned(line)) {
      signals.add(Signal.CONTRACT_TOTAL);
    }
    if (line.cells().anyMatch(cell -> records.isSummed(line, cell))) {
      signals.add(Signal.SUM_FORMULA);
    } else if (line.count(Kind.FIGURE) == 0) {
      signals.add(Signal.NO_FIGURES);
      return signals;
    }
    addShape(line, signals);
    return signals;
  }

  public boolean isTotal(Line line, Signal signal) {
    return isTotal(line, EnumSet.of(signal));
  }

  /** Whether some signals suffice, once the objections are added to them. */
  public boolean isTotal(Line line, Set<Signal> signals) {
    if (!Signal.suffice(signals)) {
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
    if (!mayBeTotal(line)) {
      signals.add(Signal.CONTRACT_RECORD);
    }
    return Signal.suffice(signals);
  }

  /** Whether a line has the many details of a ledger's entry, which a total has no use for. */
  private boolean isFullyDescribed(Line line) {
    int[] descriptions = records.descriptions();
    long missing = IntStream.of(descriptions).filter(column -> !tells(line, column)).count();
    boolean dated =
        IntStream.of(descriptions).anyMatch(column -> records.isDated(column) && line.has(column));
    return descriptions.length - missing >= (dated ? 2 : 3)
        && missing * 4 <= descriptions.length
        && wording(line, 0).compareTo(Wording.TOTAL_OF) < 0;
  }

  /** A dash in place of a code or a name tells nothing. */
  private static boolean tells(Line line, int column) {
    int cell = line.row().indexOf(column);
    return cell >= 0 && line.kind(cell) != Kind.PLACEHOLDER;
  }

  private Wording wording(Line line, int cell) {
    return line.kind(cell) == Kind.TEXT
        ? records.wording(line.column(cell), line.text(cell))
        : Wording.NONE;
  }

  private void addWording(Line line, Set<Signal> signals) {
    Wording most = Wording.NONE;
    for (int cell = 0; cell < line.size(); cell++) {
      Wording wording = wording(line, cell);
      // A later cell is more often a unit or a description, such as "Percent" or "Net pay".
      boolean counts = wording.isTotal() || cell == line.labelCell();
      most = counts && wording.compareTo(most) > 0 ? wording : most;
    }
    switch (most) {
      case NONE, PART -> {}
      case SUMMARY, BALANCE -> signals.add(Signal.SAYS_SUMMARY);
      case OPENS_WITH_TOTAL -> signals.add(Signal.OPENS_WITH_TOTAL);
      case STATISTIC -> signals.add(Signal.SAYS_STATISTIC);
      case TOTAL_OF -> signals.add(Signal.SAYS_TOTAL_OF);
      case TOTAL -> signals.add(Signal.SAYS_TOTAL);
    }
  }

  private void addShape(Line line, Set<Signal> signals) {
    int descriptions = records.descriptions().length;
    int missing = line.lacks(records.descriptions());
    if (missing * 2 > descriptions) {
      signals.add(Signal.NAMELESS);
      if ((descriptions > 1 || records.wordyColumns() > 1)
          && line.count(Kind.TEXT) + line.count(Kind.DATE) == 0) {
        signals.add(Signal.ONLY_FIGURES);
      }
      if (hasOnlyMisplacedNumbers(line)) {
        signals.add(Signal.MISPLACED_NUMBER);
      }
    } else if (descriptions > 0 && (missing * 2 == descriptions || !line.has(records.keys()[0]))) {
      signals.add(Signal.PARTLY_NAMELESS);
    }
    if (isStyled(line)) {
      signals.add(Signal.STYLED);
      if (signals.contains(Signal.SAYS_SUMMARY) && line.isBold()) {
        signals.add(Signal.STYLED_AS_WORDED);
      }
    }
    if (line.column(0) == records.stub()
        && records.isValued(records.stub())
        && line.kind(0) == Kind.TEXT
        && Character.isLetter(line.text(0).charAt(0))) {
      signals.add(Signal.MISPLACED_LABEL);
    }
  }

  private boolean hasOnlyMisplacedNumbers(Line line) {
    int[] columns = line.cells(Kind.FIGURE).map(line::column).toArray();
    return IntStream.of(columns).noneMatch(records::isAmount)
        && IntStream.of(columns).anyMatch(records::isWordy);
  }
}
