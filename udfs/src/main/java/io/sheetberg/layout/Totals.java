package io.sheetberg.layout;

import io.sheetberg.layout.Sweep.Direction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's totals as its lines arrive. It keeps only the terms that no total covers yet, and
 * folds records that have been handed over into running sums.
 */
final class Totals {
  private static final Sweep.Fallback NO_FALLBACK = (item, sweep) -> null;
  private static final Set<Signal> WORDINGS =
      EnumSet.of(Signal.SAYS_TOTAL, Signal.SAYS_TOTAL_OF, Signal.OPENS_WITH_TOTAL);
  private static final int KEPT_AT_ENDS = 16;
  private static final int MAX_TERMS = 2000;

  private final Looks looks;
  private final Rounding rounding;
  private final Checks checks;
  private final Lessons lessons;
  private final Map<Signal, Integer> provenWordings = new EnumMap<>(Signal.class);
  private final Set<String> groups = new HashSet<>();
  private final List<Item> headings = new ArrayList<>();
  private List<Item> items = new ArrayList<>();
  private @Nullable Direction habit;
  private @Nullable String doubt;
  private boolean started;
  private boolean afterLabel;
  private int lastRecord;

  Totals(Looks looks, Rounding rounding, Checks checks, Lessons lessons) {
    this.looks = looks;
    this.rounding = rounding;
    this.checks = checks;
    this.lessons = lessons;
  }

  /** Whether a row can be a total by its figures alone, so that none may be handed over early. */
  boolean hasHabit() {
    return habit != null;
  }

  int terms() {
    return items.size();
  }

  @Nullable String doubt() {
    return doubt;
  }

  /** Takes further lines, and judges for good those up to the row {@code horizon}. */
  void add(List<Line> lines, int horizon) {
    boolean last = horizon == Integer.MAX_VALUE;
    int folded = !started || habit != null ? 0 : lines.size() - (last ? KEPT_AT_ENDS : 0);
    for (int at = 0; at < lines.size(); at++) {
      add(lines.get(at), at < folded);
    }
    if (items.isEmpty()) {
      return;
    }
    if (last) {
      markFoot();
    }
    if (!started) {
      started = true;
      items.get(0).signals.add(Signal.AT_EDGE);
      habit = findHabit();
    }
    commit(sweep(habit == null ? Direction.DOWN : habit).run(NO_FALLBACK));
    commit(sweep(habit == Direction.UP ? Direction.DOWN : Direction.UP).run(NO_FALLBACK));
    Set<Signal> proven = EnumSet.noneOf(Signal.class);
    provenWordings.forEach(
        (wording, count) -> proven.addAll(count > 1 ? Set.of(wording) : Set.of()));
    commit(
        sweep(Direction.DOWN)
            .run(new Unproven(horizon, last ? lastRecord : Integer.MAX_VALUE, proven)));
    if (last) {
      checkOpening();
    }
  }

  private void add(Line line, boolean foldable) {
    Item previous = items.isEmpty() ? null : items.get(items.size() - 1);
    double[] plain = line.plainFigures();
    if (line.opens() != null && line.skip() != SkipKind.TOTAL) {
      afterLabel = true;
      if (groups.size() < MAX_TERMS) {
        groups.add(Wording.subject(line.opens().label()));
      }
    } else if (plain != null && foldable && !afterLabel && previous != null) {
      if (previous.line != null) {
        previous = Item.run(plain.length);
        items.add(previous);
      }
      previous.absorb(line, plain);
      lastRecord = line.number();
    } else if (line.isRecord()) {
      Item item = item(line);
      item.afterLabel = afterLabel;
      item.afterBreak = afterLabel || (plain == null && line.gap() > 0);
      if (previous != null) {
        previous.beforeBreak = item.afterBreak;
      }
      afterLabel = false;
      items.add(item);
    }
  }

  private Item item(Line line) {
    double[] plain = line.plainFigures();
    Item item = new Item(line, plain != null ? plain : looks.figures(line), looks.signals(line));
    if (item.saysTotal() && groups.contains(Wording.subject(line.label()))) {
      item.signals.add(Signal.NAMES_GROUP);
    }
    if (!item.isWorded() && !item.signals.contains(Signal.NAMELESS)) {
      lastRecord = line.number();
    }
    return item;
  }

  /** The last line closes the table, and so does the one before a line that is plainly a total. */
  private void markFoot() {
    for (int at = items.size() - 1; at >= 0; at--) {
      Item item = items.get(at);
      if (item.line == null || item.total) {
        return;
      }
      item.signals.add(Signal.AT_EDGE);
      if (item.weight() < Signal.ENOUGH) {
        return;
      }
    }
  }

  private Sweep sweep(Direction direction) {
    return new Sweep(items, direction, looks, rounding).withHabit(habit);
  }

  /**
   * One row that equals those beside it may be chance. If such rows cover most of the table, they
   * are its subtotals.
   */
  private @Nullable Direction findHabit() {
    Direction best = null;
    long most = items.size() / 3;
    for (Direction direction : Direction.values()) {
      Sweep trial = sweep(direction).withHabit(direction).run(NO_FALLBACK);
      List<Item> unmarked = trial.found().stream().filter(Totals::isUnmarked).toList();
      long covered = covered(unmarked);
      if (unmarked.size() >= (covered + 3 >= items.size() ? 2 : 3) && covered > most) {
        most = covered;
        best = direction;
      }
    }
    return best;
  }

  private static boolean isUnmarked(Item total) {
    return total.records > 1
            && !total.saysTotal()
            && !total.signals.contains(Signal.SUM_FORMULA)
            && !total.signals.contains(Signal.NAMELESS)
        || total.records > 1 && Signal.weigh(total.signals) < Signal.ENOUGH + 5;
  }

  /** The records under some totals, which come with the inner before the outer. */
  private static long covered(List<Item> totals) {
    long covered = 0;
    Item outer = null;
    for (int at = totals.size() - 1; at >= 0; at--) {
      Item total = totals.get(at);
      if (outer == null || total.lastRow < outer.firstRow || total.firstRow > outer.lastRow) {
        outer = total;
        covered += total.records;
      }
    }
    return covered;
  }

  private void commit(Sweep sweep) {
    items = sweep.items();
    for (Item total : sweep.found()) {
      Line line = Objects.requireNonNull(total.line);
      if (line.isDelivered() && line.isRecord()) {
        lessons.learnTotal(line.number(), Signal.explain(total.signals));
      }
      line.skip(SkipKind.TOTAL, Signal.explain(total.signals));
      checks.check(line, total, looks.figures(line));
      if (total.signals.contains(Signal.ADDS_UP)
          || total.signals.contains(Signal.ADDS_UP_BEYOND_CHANCE)) {
        WORDINGS.stream()
            .filter(total.signals::contains)
            .forEach(wording -> provenWordings.merge(wording, 1, Integer::sum));
      }
      if (total.lastRow > line.number() && !total.isWorded() && !line.isDelivered()) {
        head(total);
      }
    }
    Item doubted = sweep.doubted();
    if (doubted != null) {
      doubt = doubt(Objects.requireNonNull(doubted.line));
    }
  }

  /** Subtotals above their rows also name them, as a section's label would. */
  private void head(Item total) {
    if (total.signals.contains(Signal.COVERS_ALL) || !looks.isLabelledOnce()) {
      return;
    }
    headings.add(total);
    if (headings.size() > 1) {
      for (Item heading : headings) {
        Line line = Objects.requireNonNull(heading.line);
        line.open(new Line.Section(line.label(), heading.lastRow));
      }
      headings.subList(0, headings.size() - 1).clear();
    }
  }

  private static String doubt(Line line) {
    return "Row %d looks like a record, but equals the sum of all the others. List its label, \"%s\", under totals or records in the table's contract."
        .formatted(line.number(), line.label());
  }

  /** A total at the top that matched no run is checked against all the records. */
  private void checkOpening() {
    Item first = items.get(0);
    if (first.total
        && first.records == 0
        && first.saysTotal()
        && items.stream().skip(1).noneMatch(item -> item.total && item.records == 0)) {
      Line line = Objects.requireNonNull(first.line);
      checks.check(
          line, first.over(items.subList(1, items.size()), first.signals), looks.figures(line));
    }
  }

  /** Folds the terms up to a row, which have been handed over, so that memory stays flat. */
  void fold(int lastRow) {
    List<Item> kept = new ArrayList<>();
    int excess = items.size() - MAX_TERMS;
    for (int at = 0; at < items.size(); at++) {
      Item item = items.get(at);
      boolean dull = item.line == null || (habit == null && !item.total && item.signals.isEmpty());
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
