package io.sheetberg.layout;

import io.sheetberg.layout.Sweep.Fallback;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's totals as its lines arrive. It keeps only the terms that no total covers yet, and
 * folds records that have been handed over into running sums.
 */
final class Totals {
  /** The horizon once a table has ended. */
  static final int END = Integer.MAX_VALUE;

  private static final int KEPT_AT_ENDS = 16;
  private static final int MAX_TERMS = 2000;

  private final Looks looks;
  private final Rounding rounding;
  private final Checks checks;
  private final Lessons lessons;
  private final Set<String> sections = new HashSet<>();
  private List<Item> items = new ArrayList<>();
  private @Nullable Habit habit;
  private @Nullable Item heading;
  private @Nullable String doubt;
  private boolean afterLabel;
  private int lastRecord;

  Totals(Looks looks, Rounding rounding, Checks checks, Lessons lessons) {
    this.looks = looks;
    this.rounding = rounding;
    this.checks = checks;
    this.lessons = lessons;
  }

  /** Whether a line that looks like a record can be taken for one without arithmetic. */
  boolean trustsLooks() {
    return habit != null && habit.trustsLooks();
  }

  /**
   * Whether words of totalling may matter in any cell of a line that has all a record's details.
   */
  boolean readsAllLabels() {
    return habit == null || habit.tiled() || !habit.marks().isEmpty();
  }

  int terms() {
    return items.size();
  }

  @Nullable String doubt() {
    return doubt;
  }

  /** Takes further lines, and judges for good those up to the row {@code horizon}. */
  void add(List<Line> lines, int horizon) {
    if (habit == null && horizon == END) {
      new Blocks(looks, rounding).totals(lines).forEach(this::settle);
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
    if (habit == null) {
      markHead();
    }
    if (horizon == END) {
      markFoot();
    }
    if (habit == null) {
      habit = Habit.of(items, trial -> sweep(trial, trial.direction(), Fallback.NONE).found());
      items.forEach(habit::speakFor);
    }
    commit(sweep(habit, habit.direction(), Fallback.NONE));
    commit(sweep(habit, habit.direction().opposite(), Fallback.NONE));
    if (horizon == END) {
      settleRecap();
    }
    judgeUnproven(habit, horizon);
    if (horizon == END) {
      checks.checkBelow(lines, looks::figures);
    }
  }

  private void settleRecap() {
    int from = items.size() - new Recap(looks, rounding).rows(items);
    for (int at = from; at < items.size(); at++) {
      items.set(at, items.get(at).over(List.of(), EnumSet.of(Signal.REGROUPS)));
      settle(items.get(at));
    }
  }

  private void judgeUnproven(Habit known, int horizon) {
    // The total that opens a table is judged at its end, when all that it may cover is known.
    Item first = items.get(0);
    Predicate<Item> ripe = item -> item.firstRow <= horizon && (horizon == END || item != first);
    if (looks.isIndented()) {
      commit(sweep(known, Direction.UP, new Parents(ripe)));
    }
    new IdleWords(items, looks).mark(ripe);
    // It takes all the rows, so it also waits for the plain totals among them.
    boolean waits = horizon != END || hasInnerTotals();
    Predicate<Item> due = ripe.and(item -> !waits || item != first);
    Predicate<Item> leads =
        item ->
            item.firstRow <= lastRecord
                && (item == first || item.afterLabel || known.direction() == Direction.UP);
    commit(sweep(known, Direction.UP, new Unproven(due.and(leads), END)));
    commit(sweep(known, Direction.DOWN, new Unproven(due, horizon == END ? lastRecord : END)));
    if (waits && horizon == END && items.get(0) == first) {
      commit(sweep(known, Direction.UP, new Unproven(item -> item == first, END)));
    } else if (waits
        && first.weight() >= Signal.ENOUGH
        && first.line().isRecord()
        && looks.isTotal(first.line(), first.signals)) {
      first.line().skip(SkipKind.TOTAL, Signal.explain(first.signals));
    }
  }

  private boolean hasInnerTotals() {
    return items.stream()
        .skip(1)
        .anyMatch(
            item -> !item.total && item.firstRow < lastRecord && item.weight() >= Signal.ENOUGH);
  }

  private boolean fold(Line line) {
    double[] figures = line.plainFigures();
    if (figures == null || afterLabel || !line.isRecord()) {
      return false;
    }
    Item run = items.get(items.size() - 1);
    if (run.line != null) {
      run = Item.run(figures.length);
      items.add(run);
    }
    run.absorb(line, figures);
    lastRecord = line.number();
    return true;
  }

  private void add(Line line) {
    Line.Section section = line.opens();
    if (section != null) {
      afterLabel = true;
      if (sections.size() < MAX_TERMS) {
        sections.add(Wording.subject(section.label()));
      }
    } else if (line.isRecord()) {
      Item item = item(line);
      item.afterLabel = afterLabel;
      item.afterBreak = afterLabel || looks.isAfterGap(line);
      if (!items.isEmpty()) {
        items.get(items.size() - 1).beforeBreak = item.afterBreak;
      }
      afterLabel = false;
      items.add(item);
    }
  }

  private Item item(Line line) {
    Item item = new Item(looks.signals(line), line, looks.figures(line));
    if (!items.isEmpty()
        && (item.saysTotal() || item.has(Signal.NAMELESS))
        && looks.isInOuterColumn(line)) {
      item.alignWith(items.get(items.size() - 1));
    }
    if (item.saysTotal() && sections.contains(Wording.subject(line.label()))) {
      item.signals.add(Signal.NAMES_GROUP);
    }
    if (!item.isWorded() && !item.has(Signal.NAMELESS) && !item.has(Signal.PARTLY_NAMELESS)) {
      lastRecord = line.number();
    }
    if (habit != null) {
      habit.speakFor(item);
    }
    return item;
  }

  /** The first line opens the table, and the shares of an opening total may follow it. */
  private void markHead() {
    markEdge(items.get(0));
    if (items.size() > 2 && items.get(0).weight() >= Signal.ENOUGH && items.get(1).isStatistic()) {
      items.get(1).signals.addAll(Set.of(Signal.AT_EDGE, Signal.BY_GRAND_TOTAL));
    }
  }

  /** The last line closes the table, and so does the one before a line that is plainly a total. */
  private void markFoot() {
    for (int at = items.size() - 1; at >= 0 && items.get(at).line != null; at--) {
      Item item = items.get(at);
      if (item.total || (markEdge(item) < Signal.ENOUGH && !item.has(Signal.SAYS_SUMMARY))) {
        return;
      }
    }
  }

  private int markEdge(Item item) {
    item.signals.add(Signal.AT_EDGE);
    if (!items.get(0).has(Signal.NAMES_WHOLE)
        && !items.get(0).saysTotal()
        && looks.isNamedInTitle(item.line())) {
      item.signals.add(Signal.NAMES_WHOLE);
    }
    return item.weight();
  }

  private Sweep sweep(Habit assumed, Direction direction, Fallback fallback) {
    return new Sweep(items, direction, assumed, looks, rounding).run(fallback);
  }

  private void commit(Sweep sweep) {
    items = sweep.items();
    for (Item total : sweep.found()) {
      settle(total);
      Line line = total.line();
      if (total.lastRow > line.number() && !total.isWorded() && !line.isDelivered()) {
        head(total);
      }
    }
    Item doubted = sweep.doubted();
    if (doubted != null) {
      doubt =
          ("Row %s looks like a record, but equals the sum of all the others. List its label,"
                  + " \"%s\", under totals or records in the table's contract.")
              .formatted(doubted.firstRow, doubted.line().label());
    }
  }

  private void settle(Item total) {
    Line line = total.line();
    String reason = Signal.explain(total.signals);
    if (line.isDelivered() && line.isRecord()) {
      lessons.learnTotal(line.number(), reason);
    }
    line.skip(SkipKind.TOTAL, reason);
    checks.check(total);
  }

  /** Subtotals above their rows also name them, as sections' labels would, if there are several. */
  private void head(Item total) {
    if (total.has(Signal.COVERS_ALL) || !looks.isLabelledOnce()) {
      return;
    }
    if (heading != null) {
      for (Item item : List.of(heading, total)) {
        item.line().open(new Line.Section(item.line().label(), item.lastRow));
      }
    }
    heading = total;
  }

  /** Folds the terms up to a row, which have been handed over, so that memory stays flat. */
  void fold(int lastRow) {
    List<Item> kept = new ArrayList<>();
    int excess = items.size() - MAX_TERMS;
    for (int at = 0; at < items.size(); at++) {
      Item item = items.get(at);
      boolean dull = item.line == null || (trustsLooks() && !item.total && item.weight() < 3);
      if (at < KEPT_AT_ENDS || item.lastRow > lastRow || !(dull || at < excess)) {
        kept.add(item);
        continue;
      }
      Item run = kept.get(kept.size() - 1);
      if (run.line != null || (item.afterBreak && at >= excess)) {
        run = Item.run(item.figures.length);
        kept.add(run);
      }
      run.absorb(item);
    }
    items = kept;
  }
}
