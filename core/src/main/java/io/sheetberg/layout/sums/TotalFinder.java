package io.sheetberg.layout.sums;

import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.SubtotalScan.Fallback;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's totals as its lines arrive. It keeps only the terms that no total covers yet, and
 * folds records that have been handed over into running sums.
 */
public final class TotalFinder {
  /** The horizon once a table has ended. */
  public static final int END = Integer.MAX_VALUE;

  private static final int KEPT_AT_ENDS = 16;
  private static final int MAX_TERMS = 2000;
  private static final int MAX_WAITING = 200;
  private static final int SAMPLE = 30;

  private final RowEvidence evidence;
  private final Rounding rounding;
  private final TotalChecker checks;
  private final RestatedRows restated;
  private final TotalBlocks blocks;
  private final LateFindings late;
  private final Set<String> sections = new HashSet<>();
  private List<Term> items = new ArrayList<>();
  private @Nullable SubtotalPattern pattern;
  private @Nullable Term heading;
  private @Nullable String doubt;
  private boolean afterLabel;
  private boolean ended;
  private int lastRecord;

  public TotalFinder(RowEvidence evidence, Rounding rounding, LateFindings late) {
    this.evidence = evidence;
    this.rounding = rounding;
    this.late = late;
    checks = new TotalChecker(evidence.header, evidence.records, rounding);
    restated = new RestatedRows(evidence, late);
    blocks = new TotalBlocks(evidence, rounding);
  }

  public TotalChecker checker() {
    return checks;
  }

  public List<String> cautions() {
    Stream<String> suspects =
        items.stream()
            .filter(
                item -> item.suspect && item.line().isRecord() && evidence.mayBeTotal(item.line()))
            .map(
                item ->
                    "Row %s is loaded as a record, but is about the sum of all the others. List its label, \"%s\", under totals or records in the table's contract."
                        .formatted(item.firstRow, item.line().label()));
    return Stream.concat(suspects, Breakdowns.among(items, evidence, rounding).stream()).toList();
  }

  /** Some columns, each with those that it adds up in the records among some lines. */
  public List<TableHead.Column> withSums(List<TableHead.Column> columns, List<Line> lines) {
    List<Line> records = lines.stream().filter(Line::isRecord).limit(SAMPLE).toList();
    return new ColumnSums(evidence.records, rounding, records).in(columns);
  }

  /** Whether a line's role is known, once the lines up to the row {@code horizon} are judged. */
  public boolean isSettled(Line line, int horizon) {
    return line.number() <= horizon || !line.isRecord() || (line.isPlain() && trustsLooks());
  }

  /** Whether a line that looks like a record can be taken for one without arithmetic. */
  public boolean trustsLooks() {
    return pattern != null && pattern.trustsLooks();
  }

  /**
   * Whether words of totalling may matter in any cell of a line that has all a record's details.
   */
  public boolean readsAllLabels() {
    return pattern == null
        || restated.hasBalances()
        || pattern.tiled()
        || !pattern.marks().isEmpty();
  }

  public int terms() {
    return items.size();
  }

  public @Nullable String doubt() {
    return doubt;
  }

  /** Takes further lines, and judges for good those up to the row {@code horizon}. */
  public void add(List<Line> lines, int horizon) {
    ended = horizon == END;
    lines.forEach(late::applyBlockTo);
    restated.mark(lines, horizon == END);
    if (pattern == null && horizon == END) {
      blocks.totals(lines).forEach(this::settle);
    } else {
      blocks.watch(lines);
    }
    int folded = trustsLooks() ? lines.size() - (horizon == END ? KEPT_AT_ENDS : 0) : 0;
    for (int at = 0; at < lines.size(); at++) {
      if (at >= folded || !fold(lines.get(at))) {
        add(lines.get(at));
      }
    }
    if (items.isEmpty()) {
      return;
    }
    if (pattern == null) {
      markHead();
    }
    if (horizon == END) {
      markFoot();
    }
    // Groups that are longer than a window show their pattern only at the end.
    if (pattern == null || (horizon == END && !pattern.tiled())) {
      SubtotalPattern shown =
          SubtotalPattern.of(
              items, trial -> sweep(trial, trial.direction(), Fallback.NONE).found());
      pattern = pattern == null || shown.tiled() ? shown : pattern;
      items.forEach(pattern::speakFor);
    }
    commit(sweep(pattern, pattern.direction(), Fallback.NONE));
    commit(sweep(pattern, pattern.direction().opposite(), Fallback.NONE));
    if (horizon == END) {
      blocks.reportWatched(late);
      settleRecap();
      judgeInexact(pattern, END);
      new DistantTotals(evidence, rounding).among(lines).forEach(this::settle);
      checks.checkBelow(lines, evidence::figures);
    } else if (items.stream().filter(item -> !item.total && item.isWellMarked()).count()
        > MAX_WAITING) {
      judgeInexact(pattern, horizon);
    } else {
      skipEvident(horizon);
    }
  }

  private void settleRecap() {
    int from = items.size() - new SummaryRows(evidence, rounding).rows(items);
    for (int at = from; at < items.size(); at++) {
      items.set(at, items.get(at).over(List.of(), EnumSet.of(Signal.REGROUPS)));
      settle(items.get(at));
    }
  }

  /** Skips the lines that are totals by their looks. What they cover may still be to come. */
  private void skipEvident(int horizon) {
    new IdleWords(items, evidence).mark(item -> item.firstRow <= horizon);
    for (Term item : items) {
      if (item.firstRow <= horizon
          && item.looksLikeTotal()
          && item.line().isRecord()
          && evidence.isTotal(item.line(), item.signals)) {
        late.makeTotal(item.line(), Signal.explain(item.signals));
      }
    }
  }

  /** Judges the lines up to a row that are no exact sums. */
  private void judgeInexact(SubtotalPattern known, int horizon) {
    Term first = items.get(0);
    Predicate<Term> ripe = item -> item.firstRow <= horizon && (horizon == END || item != first);
    if (evidence.records.isIndented()) {
      commit(sweep(known, Direction.UP, new IndentedTotals(ripe)));
    }
    new IdleWords(items, evidence).mark(ripe);
    // The total that opens a table takes all the rows, so it waits for the plain totals among them.
    boolean waits =
        items.stream()
            .skip(1)
            .anyMatch(item -> !item.total && item.firstRow < lastRecord && item.looksLikeTotal());
    Predicate<Term> due = ripe.and(item -> !waits || item != first);
    Predicate<Term> leads =
        item ->
            item.firstRow <= lastRecord
                && (item == first || item.afterLabel || known.direction() == Direction.UP);
    commit(sweep(known, Direction.UP, new InexactTotals(due.and(leads), END)));
    commit(sweep(known, Direction.DOWN, new InexactTotals(due, horizon == END ? lastRecord : END)));
    if (waits && items.get(0) == first) {
      commit(sweep(known, Direction.UP, new InexactTotals(ripe.and(item -> item == first), END)));
    }
  }

  private boolean fold(Line line) {
    double[] figures = line.plainFigures();
    if (figures == null || afterLabel || !line.isRecord()) {
      return false;
    }
    Term run = items.get(items.size() - 1);
    if (run.line != null) {
      run = Term.run(figures.length);
      items.add(run);
    }
    run.absorb(line, figures);
    lastRecord = line.number();
    return true;
  }

  private void add(Line line) {
    Line.Section section = line.opens();
    if (line.isCarried()) {
      Term balance = evidence.term(line);
      balance.total = true;
      items.add(balance);
    } else if (section != null && section.lastRow() > line.number()) {
      afterLabel = true;
      if (sections.size() < MAX_TERMS) {
        sections.add(Wording.subject(section.label()));
      }
    } else if (line.isRecord()) {
      Term item = item(line);
      item.afterLabel = afterLabel;
      item.afterBreak = afterLabel || evidence.records.isAfterGap(line);
      if (!items.isEmpty()) {
        items.get(items.size() - 1).beforeBreak = item.afterBreak;
      }
      afterLabel = false;
      items.add(item);
    }
  }

  private Term item(Line line) {
    Term item = new Term(evidence.signals(line), line, evidence.figures(line));
    if (!items.isEmpty()
        && (item.saysTotal() || item.has(Signal.NAMELESS))
        && evidence.records.isRare(line.lastColumn())) {
      item.alignWith(items.get(items.size() - 1));
    }
    if (item.saysTotal() && sections.contains(Wording.subject(line.label()))) {
      item.signals.add(Signal.NAMES_GROUP);
    }
    if (!item.isWorded() && !item.has(Signal.NAMELESS) && !item.has(Signal.PARTLY_NAMELESS)) {
      lastRecord = line.number();
    }
    if (pattern != null) {
      pattern.speakFor(item);
    }
    return item;
  }

  /** The first line opens the table, and the shares of an opening total may follow it. */
  private void markHead() {
    List<Line> first = items.stream().limit(SAMPLE).map(Term::line).toList();
    if (RowEvidence.isCountryBefore(first)) {
      items.get(0).signals.add(Signal.NAMES_COUNTRY);
    }
    markEdge(items.get(0));
    if (items.size() > 2 && items.get(0).looksLikeTotal() && items.get(1).isStatistic()) {
      items.get(1).signals.addAll(Set.of(Signal.AT_EDGE, Signal.BY_GRAND_TOTAL));
    } else if (items.size() > 2 && items.get(0).saysTotal() && items.get(1).saysTotal()) {
      items.get(1).signals.add(Signal.AT_EDGE);
    }
  }

  /** The last line closes the table, and so does the one before a line that is plainly a total. */
  private void markFoot() {
    for (int at = items.size() - 1; at >= 0 && items.get(at).line != null; at--) {
      Term item = items.get(at);
      if (item.total || (!markEdge(item) && !item.has(Signal.SAYS_SUMMARY))) {
        return;
      }
    }
  }

  private boolean markEdge(Term item) {
    item.signals.add(Signal.AT_EDGE);
    if (!items.get(0).has(Signal.NAMES_WHOLE)
        && !items.get(0).saysTotal()
        && evidence.isNamedInTitle(item.line())) {
      item.signals.add(Signal.NAMES_WHOLE);
    }
    return item.looksLikeTotal();
  }

  private SubtotalScan sweep(SubtotalPattern assumed, Direction direction, Fallback fallback) {
    return new SubtotalScan(items, direction, assumed, evidence, rounding).run(fallback, !ended);
  }

  private void commit(SubtotalScan sweep) {
    items = sweep.items();
    for (Term total : sweep.found()) {
      settle(total);
      Line line = total.line();
      if (total.lastRow > line.number() && !total.isWorded() && !line.isDelivered()) {
        head(total);
      }
    }
    Term doubted = sweep.doubted();
    if (doubted != null) {
      doubt =
          ("Row %s looks like a record, but equals the sum of all the others. List its label,"
                  + " \"%s\", under totals or records in the table's contract.")
              .formatted(doubted.firstRow, doubted.line().label());
    }
  }

  private void settle(Term total) {
    late.makeTotal(total.line(), Signal.explain(total.signals));
    checks.check(total);
  }

  /** Subtotals above their rows also name them, as sections' labels would, if there are several. */
  private void head(Term total) {
    if (total.has(Signal.COVERS_ALL) || evidence.records.descriptions().length != 1) {
      return;
    }
    if (heading != null) {
      for (Term item : List.of(heading, total)) {
        item.line().open(item.line().label(), item.lastRow);
      }
    }
    heading = total;
  }

  /** Folds the terms up to a row, which have been handed over, so that memory stays flat. */
  public void fold(int lastRow) {
    List<Term> kept = new ArrayList<>();
    int excess = items.size() - MAX_TERMS;
    for (int at = 0; at < items.size(); at++) {
      Term item = items.get(at);
      boolean dull =
          item.line == null
              || (!item.total
                  && item.line.isPlain()
                  && (trustsLooks() || at < excess + MAX_TERMS / 2));
      if (at < KEPT_AT_ENDS || item.lastRow > lastRow || !(dull || at < excess)) {
        kept.add(item);
        continue;
      }
      Term run = kept.get(kept.size() - 1);
      if (run.line != null || (item.afterBreak && at >= excess)) {
        run = Term.run(item.figures.length);
        kept.add(run);
      }
      run.absorb(item);
    }
    items = kept;
  }
}
