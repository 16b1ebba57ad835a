package io.sheetberg.layout.sums;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Evidence.Clue;
import io.sheetberg.layout.features.Items;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's author sets out subtotals. One row that equals those beside it may be chance. If
 * such rows and their groups follow one another through the table, or most rows with some label or
 * style add up, that is a habit and speaks for the rest.
 *
 * @param up whether most totals stand above their rows
 * @param tiled whether it takes arithmetic to tell the totals, and their groups tile the table
 * @param look what nearly all of them look like, if anything
 * @param marks the wordings and the style of which most rows add up
 * @param annotated whether averages or shares follow the totals, and hardly any other row
 */
record SubtotalPattern(
    boolean up, boolean tiled, @Nullable Clue look, List<Clue> marks, boolean annotated) {
  /** No habit has shown, so a total may stand on either side of its rows. */
  static final SubtotalPattern NONE = new SubtotalPattern(false, false, null, List.of(), false);

  private static final double CHANCE = 3;
  private static final List<Clue> LOOKS =
      List.of(Signal.STYLED, Signal.NAMELESS, Signal.HALF_NAMED);
  private static final List<Clue> MARKS =
      List.of(Signal.SAYS_TOTAL, Signal.SAYS_TOTAL_OF, Signal.STARTS_TOTAL, Signal.STYLED);

  /** The better of some scans that each took one direction for the habit. */
  static SubtotalPattern of(List<Term> items, List<SubtotalScan> trials) {
    SubtotalPattern best = NONE;
    long most = 1;
    for (SubtotalScan trial : trials) {
      boolean up = !trial.down;
      List<Term> tried = Items.filter(items, item -> item.total && item.endsInTotal() != up);
      tried.addAll(trial.found);
      List<Term> found = Items.filter(tried, total -> total.records > 1);
      List<Term> doubtful = Items.filter(found, total -> !isEvident(total));
      boolean many = doubtful.size() * 5 > found.size();
      boolean tiled = many && tile(found, doubtful, items) && isBeyondChance(doubtful);
      List<Term> totals = tiled ? found : Items.filter(found, SubtotalPattern::isEvident);
      if (totals.size() > most) {
        most = totals.size();
        List<Term> telling = tiled ? doubtful : totals;
        Clue look = Iterables.find(LOOKS, it -> count(telling, it) * 5 >= telling.size() * 4, null);
        List<Clue> marks =
            Items.filter(MARKS, it -> count(totals, it) * 2 >= Math.max(3, count(items, it)));
        best = new SubtotalPattern(up, tiled, look, marks, isAnnotated(items, totals));
      }
    }
    return best;
  }

  /** Whether a total would have been found without the habit, in a large sheet too. */
  private static boolean isEvident(Term total) {
    int habit = total.has(Signal.HABIT) ? Signal.HABIT.weight() : 0;
    return (total.saysTotal() || total.hasAny(Signal.SUM_FORMULA, Signal.NAMELESS))
        && total.clues.score() - habit >= Signal.ENOUGH;
  }

  /** Whether most doubtful totals adjoin another's group, and all cover much of the table. */
  private static boolean tile(List<Term> totals, List<Term> doubtful, List<Term> items) {
    BitSet covered = new BitSet();
    BitSet starts = new BitSet();
    BitSet ends = new BitSet();
    totals.forEach(total -> covered.set(total.firstRow, total.lastRow + 1));
    totals.forEach(total -> starts.set(total.firstRow));
    totals.forEach(total -> ends.set(total.lastRow));
    BitSet joints = new BitSet();
    for (int at = 1; at < items.size(); at++) {
      if (ends.get(items.get(at - 1).lastRow) && starts.get(items.get(at).firstRow)) {
        joints.set(items.get(at - 1).lastRow, items.get(at).firstRow + 1);
      }
    }
    Predicate<Term> adjoins = total -> joints.get(total.firstRow) || joints.get(total.lastRow);
    Predicate<Term> marked = total -> total.hasAny(Signal.OUTDENTED, Signal.STYLED);
    boolean most = Items.count(doubtful, adjoins.or(marked)) * 2 >= Math.max(3, doubtful.size());
    Stream<Term> within = items.stream().filter(item -> covered.get(item.firstRow));
    long records = within.mapToLong(item -> item.records).sum() - totals.size();
    return most && records * 3 > items.size() && (totals.size() > 2 || records + 3 >= items.size());
  }

  /** Round figures may add up group after group, so that alone is no pattern. */
  private static boolean isBeyondChance(List<Term> totals) {
    Predicate<Term> marked =
        it -> it.isWorded() || it.has(Signal.OUTDENTED) || Items.any(LOOKS, it::has);
    return Items.count(totals, marked) * 2 > totals.size()
        || totals.stream().mapToDouble(total -> total.digits - 1).sum() >= CHANCE;
  }

  private static boolean isAnnotated(List<Term> items, List<Term> totals) {
    Set<Integer> rows = Set.copyOf(Lists.transform(totals, total -> total.line().number()));
    IntPredicate opens = at -> items.get(at + 1).isStatistic() && !items.get(at).isStatistic();
    int[] above = IntStream.range(0, items.size() - 1).filter(opens).toArray();
    long annotated = IntStream.of(above).filter(at -> rows.contains(items.get(at).lastRow)).count();
    return annotated > 2 && annotated * 5 >= above.length * 4L;
  }

  private static int count(List<Term> items, Clue signal) {
    return Items.count(items, item -> item.has(signal));
  }

  /** Adds what the habit says of a line's own marks. */
  void speakFor(Term item) {
    for (Clue mark : marks) {
      Clue alike = mark.equals(Signal.STYLED) ? Signal.STYLED_ALIKE : Signal.WORDED_ALIKE;
      item.clues.add(alike, item.has(mark) && hasLook(item));
    }
  }

  boolean hasLook(Term item) {
    return look == null || item.has(look);
  }
}
