package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.SubtotalScan.Fallback;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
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

  private static final boolean UP = true;
  private static final boolean DOWN = false;
  private static final int KEPT_AT_ENDS = 16;
  private static final int MAX_TERMS = 2000;
  private static final int MAX_CELLS = 500_000;
  private static final int MAX_WAITING = 200;
  private static final int SAMPLE = 30;

  public final TotalChecker checker;

  private final RowEvidence evidence;
  private final RecordScreen screen;
  private final RestatedRows restated;
  private final TotalBlocks blocks;
  private final LateFindings late;
  private final Set<String> sections = new HashSet<>();
  private List<Term> items = new ArrayList<>();
  private @Nullable SubtotalPattern pattern;
  private @Nullable Term heading;
  private @Nullable Term doubted;
  private boolean afterLabel;
  private boolean ended;
  private int lastRecord;

  public TotalFinder(RowEvidence evidence, LateFindings late) {
    this.evidence = evidence;
    this.late = late;
    checker = new TotalChecker(evidence);
    screen = new RecordScreen(evidence);
    restated = new RestatedRows(evidence, late);
    blocks = new TotalBlocks(evidence);
  }

  /** Why a sum of the records may count an amount twice. */
  public List<String> cautions() {
    Predicate<Term> near = it -> it.suspect && it.line().isRecord() && it.line().mayBeSkipped();
    Function<Term, String> warn = item -> describe(item, "is loaded as a record, but is about");
    Stream<String> suspects = items.stream().filter(near).map(warn);
    return Stream.concat(suspects, new Regroupings(evidence).caution(items)).toList();
  }

  /** Why the table cannot be loaded without a contract, or null. */
  public @Nullable String doubt() {
    return doubted == null ? null : describe(doubted, "looks like a record, but equals");
  }

  private static String describe(Term item, String finding) {
    return "Row %s %s the sum of all the others. List its label, \"%s\", under totals or records in the table's contract."
        .formatted(item.firstRow, finding, item.label());
  }

  /** Whether a line's role is known, once the lines up to the row {@code horizon} are judged. */
  public boolean isSettled(Line line, int horizon) {
    return line.number() <= horizon || !line.isRecord() || (line.isPlain() && trustsLooks());
  }

  /** Whether a line that looks like a record can be taken for one without arithmetic. */
  private boolean trustsLooks() {
    return pattern != null && (!pattern.tiled() || pattern.look() != null);
  }

  /** Marks a line as plain, if it needs no closer look. */
  public void screen(Line line) {
    boolean habit = pattern == null || pattern.tiled() || !pattern.marks().isEmpty();
    screen.mark(line, habit || restated.hasBalances());
  }

  public int terms() {
    return items.size();
  }

  /** Takes further lines, and judges for good those up to the row {@code horizon}. */
  public void add(List<Line> lines, int horizon) {
    ended = horizon == END;
    late.applyBlocksTo(lines);
    restated.mark(lines, ended);
    if (pattern == null && ended) {
      blocks.totals(lines).forEach(this::settle);
    } else {
      blocks.watch(lines);
    }
    int folded = trustsLooks() ? lines.size() - (ended ? KEPT_AT_ENDS : 0) : 0;
    boolean fresh = ended;
    for (int at = 0; at < lines.size(); at++) {
      if (at >= folded || !fold(lines.get(at))) {
        add(lines.get(at));
        fresh = true;
      }
    }
    if (items.isEmpty()) {
      return;
    }
    markEdges();
    // Groups that are longer than a window show their pattern only at the end.
    if (pattern == null || (ended && !pattern.tiled())) {
      List<SubtotalScan> trials = List.of(attempt(DOWN), attempt(UP));
      SubtotalPattern shown = SubtotalPattern.of(items, trials);
      boolean replaces = shown.tiled() || SubtotalPattern.NONE.equals(pattern);
      pattern = pattern == null || replaces ? shown : pattern;
      items.forEach(pattern::speakFor);
      // What no trial finds, as if it were the habit, no scan will.
      fresh = Items.any(trials, trial -> !trial.found.isEmpty() || trial.doubted != null);
    }
    if (fresh) {
      commit(pattern.up(), Fallback.NONE);
      // A profit is also the sum of the tax and the profit below it, which it must not cover.
      Predicate<Term> profit = item -> item.isWorded() && Phrase.PROFIT.isIn(item.label());
      if (ended && !pattern.up() && Items.any(items, profit)) {
        commit(DOWN, (it, scan) -> it.has(Signal.SAYS_SUMMARY) ? scan.subtract(it) : null);
      }
      commit(!pattern.up(), Fallback.NONE);
    }
    if (ended) {
      blocks.reportWatched(late);
      List<Term> summary = new Regroupings(evidence).summary(items);
      Collections.copy(items.subList(items.size() - summary.size(), items.size()), summary);
      summary.forEach(this::settle);
      judgeInexact(END, pattern.up());
      new Regroupings(evidence).bands(lines).forEach(this::settle);
      checker.checkBelow(lines);
    } else if (Items.count(items, item -> !item.total && item.isWellMarked()) > MAX_WAITING) {
      judgeInexact(horizon, pattern.up());
    } else {
      skipEvident(item -> item.firstRow <= horizon);
    }
  }

  /** Skips the lines that are totals by their looks. What they cover may still be to come. */
  private void skipEvident(Predicate<Term> ripe) {
    new IdleWords(items, evidence).mark(ripe);
    for (Term item : Items.filter(items, ripe.and(Term::looksLikeTotal))) {
      if (item.line().isRecord() && evidence.isTotal(item.line(), item.clues)) {
        late.makeTotal(item.line(), item.clues.reason());
      }
    }
  }

  /** Judges the lines up to a row that are no exact sums. */
  private void judgeInexact(int horizon, boolean usuallyUp) {
    Term first = items.get(0);
    Predicate<Term> ripe = item -> item.firstRow <= horizon && (ended || item != first);
    if (evidence.records.indented) {
      commit(UP, (item, scan) -> ripe.test(item) ? InexactTotals.overIndented(item, scan) : null);
    }
    new IdleWords(items, evidence).mark(ripe);
    // The total that opens a table takes all the rows, so it waits for the plain totals among them.
    List<Term> open = Items.filter(items, it -> it != first && !it.total && it.looksLikeTotal());
    boolean waits = Items.any(open, item -> item.firstRow < lastRecord);
    Predicate<Term> due = ripe.and(item -> !waits || item != first);
    Predicate<Term> leads = item -> item == first || item.afterLabel || usuallyUp;
    commit(UP, new InexactTotals(due.and(leads).and(it -> it.firstRow <= lastRecord), END));
    commit(DOWN, new InexactTotals(due, ended ? lastRecord : END));
    if (waits && items.get(0) == first) {
      commit(UP, new InexactTotals(ripe.and(item -> item == first), END));
    }
  }

  private boolean fold(Line line) {
    double[] figures = line.plainFigures;
    if (figures == null || afterLabel || !line.isRecord()) {
      return false;
    }
    if (Items.last(items).line != null) {
      items.add(evidence.run(List.of()));
    }
    Items.last(items).absorb(line, figures);
    lastRecord = line.number();
    return true;
  }

  private void add(Line line) {
    Line.Section section = line.opens;
    if (!line.isRecord() && restated.carried.contains(line)) {
      items.add(evidence.term(line));
      Items.last(items).total = true;
    } else if (section != null && section.lastRow() > line.number()) {
      afterLabel = true;
      if (sections.size() < MAX_TERMS) {
        sections.add(Wording.subject(section.label()));
      }
    } else if (line.isRecord()) {
      addRecord(evidence.weigh(line), items.isEmpty() ? null : Items.last(items));
    }
  }

  private void addRecord(Term item, @Nullable Term above) {
    Line line = item.line();
    item.afterLabel = afterLabel;
    item.afterBreak = afterLabel || evidence.records.isAfterGap(line);
    afterLabel = false;
    if (above != null) {
      above.beforeBreak = item.afterBreak;
      if (evidence.records.isRare(line.lastColumn())) {
        item.alignWith(above);
      }
    }
    boolean named = item.saysTotal() && sections.contains(Wording.subject(line.label()));
    item.clues.add(Signal.NAMES_GROUP, named);
    if (!item.isWorded() && !item.has(Signal.NAMELESS) && !item.has(Signal.HALF_NAMED)) {
      lastRecord = line.number();
    }
    if (pattern != null) {
      pattern.speakFor(item);
    }
    items.add(item);
  }

  /**
   * The first line opens the table, and the shares of an opening total may follow it. The last
   * closes it, and so does the one before a line that is plainly a total.
   */
  private void markEdges() {
    Term first = items.get(0);
    if (pattern == null) {
      List<String> labels = Lists.transform(Items.between(items, 0, SAMPLE), Term::label);
      first.clues.add(6, "it names a country over its places", RowEvidence.isCountryBefore(labels));
      markEdge(first);
      if (items.size() > 2) {
        Term second = items.get(1);
        boolean shares = first.looksLikeTotal() && second.isStatistic();
        String name = first.looksLikeTotal() ? Wording.subject(first.label()) : "";
        boolean twin = !name.isEmpty() && name.equals(Wording.subject(second.label()));
        second.clues.add(
            8, "it has the total's name", twin && evidence.records.descriptions.length == 1);
        second.clues.add(Signal.BY_GRAND_TOTAL, shares);
        second.clues.add(Signal.AT_EDGE, shares || (first.saysTotal() && second.saysTotal()));
      }
    }
    for (Term item : ended ? Lists.reverse(items) : List.<Term>of()) {
      boolean summary = item.has(Signal.SAYS_SUMMARY) || item.isStatistic();
      if (item.line == null || item.total || !(markEdge(item) || summary)) {
        return;
      }
    }
  }

  private boolean markEdge(Term item) {
    boolean taken = items.get(0).has(Signal.NAMES_WHOLE) || items.get(0).saysTotal();
    item.clues.add(Signal.AT_EDGE, true);
    item.clues.add(Signal.NAMES_WHOLE, !taken && evidence.isNamedInTitle(item.line()));
    return item.looksLikeTotal();
  }

  /** Scans one way as if that were the table's habit. */
  private SubtotalScan attempt(boolean up) {
    SubtotalPattern habit = new SubtotalPattern(up, true, null, List.of(), false);
    SubtotalScan scan = new SubtotalScan(items, up, habit, evidence).run(Fallback.NONE, !ended);
    // These must not be folded, for the end of the table may yet show that they are its habit.
    scan.found.forEach(total -> total.line().plainFigures = null);
    return scan;
  }

  private void commit(boolean up, Fallback fallback) {
    SubtotalScan scan = new SubtotalScan(items, up, Objects.requireNonNull(pattern), evidence);
    items = scan.run(fallback, !ended).items();
    doubted = scan.doubted != null ? scan.doubted : doubted;
    for (Term total : scan.found) {
      settle(total);
      Line line = total.line();
      boolean subtotal = !total.has(Signal.COVERS_ALL) && evidence.records.descriptions.length == 1;
      // Subtotals above their rows also name them, as sections' labels would, if there are several.
      boolean above = total.lastRow > line.number() && line.number() > late.delivered;
      if (subtotal && above && !total.isWorded()) {
        if (heading != null) {
          heading.line().open(heading.label(), heading.lastRow);
          line.open(total.label(), total.lastRow);
        }
        heading = total;
      }
    }
  }

  private void settle(Term total) {
    late.makeTotal(total.line(), total.clues.reason());
    checker.check(total);
  }

  /** Folds the terms up to a row, which have been handed over, so that memory stays flat. */
  public void fold(int lastRow) {
    late.delivered = lastRow;
    List<Term> kept = new ArrayList<>();
    int most = Math.max(64, Math.min(MAX_TERMS, MAX_CELLS / evidence.records.width()));
    int excess = items.size() - most;
    for (int at = 0; at < items.size(); at++) {
      Term item = items.get(at);
      boolean plain = item.line == null || (!item.total && item.line.isPlain());
      boolean dull = item.line == null || (plain && (trustsLooks() || at < excess + most / 2));
      if (at < KEPT_AT_ENDS || item.lastRow > lastRow || !(dull || at < excess)) {
        kept.add(item);
      } else if (Items.last(kept).line != null || (item.afterBreak && at >= excess)) {
        kept.add(evidence.run(List.of(item)));
      } else {
        Items.last(kept).absorb(item);
      }
    }
    items = kept;
  }
}
