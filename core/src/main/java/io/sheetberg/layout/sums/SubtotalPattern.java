package io.sheetberg.layout.sums;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's author sets out subtotals. One row that equals those beside it may be chance. If
 * such rows and their groups follow one another through the table, or most rows with some label or
 * style add up, that is a habit and speaks for the rest.
 *
 * @param direction the sweep that finds most totals
 * @param tiled whether it takes arithmetic to tell the totals, and their groups tile the table
 * @param look what nearly all of them look like, if anything
 * @param marks the wordings and the style of which most rows add up
 * @param annotated whether averages or shares follow the totals, and hardly any other row
 */
record SubtotalPattern(
    Direction direction,
    boolean tiled,
    @Nullable Signal look,
    Set<Signal> marks,
    boolean annotated) {
  private static final double CHANCE = 3;
  private static final Set<Signal> SHAPES =
      Set.of(Signal.STYLED, Signal.NAMELESS, Signal.PARTLY_NAMELESS, Signal.OUTDENTED);
  private static final List<Signal> MARKS =
      List.of(Signal.SAYS_TOTAL, Signal.SAYS_TOTAL_OF, Signal.OPENS_WITH_TOTAL, Signal.STYLED);

  /** Tries each direction as if it were the habit; {@code trial} gives the totals then found. */
  static SubtotalPattern of(List<Term> items, Function<SubtotalPattern, List<Term>> trial) {
    SubtotalPattern best = new SubtotalPattern(Direction.DOWN, false, null, Set.of(), false);
    long most = 1;
    for (Direction direction : Direction.values()) {
      List<Term> found =
          trial.apply(new SubtotalPattern(direction, true, null, Set.of(), false)).stream()
              .filter(total -> total.records > 1)
              .toList();
      List<Term> doubtful = found.stream().filter(total -> !isEvident(total)).toList();
      boolean tiled =
          doubtful.size() > 1
              && doubtful.size() * 5 > found.size()
              && tile(found, doubtful, items)
              && isBeyondChance(doubtful);
      List<Term> totals =
          tiled ? found : found.stream().filter(SubtotalPattern::isEvident).toList();
      if (totals.size() > most) {
        most = totals.size();
        Signal look = look(tiled ? doubtful : totals);
        best =
            new SubtotalPattern(
                direction, tiled, look, marks(items, totals), isAnnotated(items, totals));
      }
    }
    return best;
  }

  /** Whether a total would have been found without the habit, in a large sheet too. */
  private static boolean isEvident(Term total) {
    boolean marked =
        total.saysTotal() || total.has(Signal.SUM_FORMULA) || total.has(Signal.NAMELESS);
    return marked && Signal.suffice(Sets.difference(total.signals, Set.of(Signal.HABIT)));
  }

  /** Whether most doubtful totals adjoin another's group, and all cover much of the table. */
  private static boolean tile(List<Term> totals, List<Term> doubtful, List<Term> items) {
    Map<Integer, Integer> next = new HashMap<>();
    for (int at = 1; at < items.size(); at++) {
      next.put(items.get(at - 1).lastRow, items.get(at).firstRow);
    }
    Set<Integer> starts = new HashSet<>();
    Set<Integer> afterEnds = new HashSet<>();
    for (Term total : totals) {
      starts.add(total.firstRow);
      afterEnds.add(next.getOrDefault(total.lastRow, 0));
    }
    long adjoining =
        count(
            doubtful,
            total ->
                afterEnds.contains(total.firstRow)
                    || starts.contains(next.getOrDefault(total.lastRow, 0))
                    || total.has(Signal.OUTDENTED)
                    || total.has(Signal.STYLED));
    long covered = covered(totals);
    boolean enough = totals.size() > 2 || covered + 3 >= items.size();
    return enough
        && adjoining > 1
        && adjoining * 2 >= doubtful.size()
        && covered * 3 > items.size();
  }

  /** Round figures may add up group after group, so that alone is no pattern. */
  private static boolean isBeyondChance(List<Term> totals) {
    Predicate<Term> marked =
        total -> total.isWorded() || !Collections.disjoint(total.signals, SHAPES);
    return count(totals, marked) * 2 > totals.size()
        || totals.stream().mapToDouble(total -> total.digits - 1).sum() >= CHANCE;
  }

  /** The records under some totals, which come with the inner before the outer. */
  private static long covered(List<Term> totals) {
    long covered = 0;
    Term outer = null;
    for (int at = totals.size() - 1; at >= 0; at--) {
      Term total = totals.get(at);
      if (outer == null || total.lastRow < outer.firstRow || total.firstRow > outer.lastRow) {
        outer = total;
        covered += total.records;
      }
    }
    return covered;
  }

  private static @Nullable Signal look(List<Term> totals) {
    return Stream.of(Signal.STYLED, Signal.NAMELESS, Signal.PARTLY_NAMELESS)
        .filter(look -> count(totals, total -> total.has(look)) * 5 >= totals.size() * 4L)
        .findFirst()
        .orElse(null);
  }

  private static Set<Signal> marks(List<Term> items, List<Term> totals) {
    Set<Signal> marks = EnumSet.noneOf(Signal.class);
    for (Signal mark : MARKS) {
      long proven = count(totals, total -> total.has(mark));
      if (proven > 1 && proven * 2 >= count(items, item -> item.has(mark))) {
        marks.add(mark);
      }
    }
    return marks;
  }

  private static boolean isAnnotated(List<Term> items, List<Term> totals) {
    Set<Integer> rows = totals.stream().map(total -> total.line().number()).collect(toSet());
    int annotated = 0;
    int strays = 0;
    for (int at = 1; at < items.size(); at++) {
      Term above = items.get(at - 1);
      if (items.get(at).isStatistic() && !above.isStatistic()) {
        annotated += rows.contains(above.firstRow) ? 1 : 0;
        strays += rows.contains(above.firstRow) ? 0 : 1;
      }
    }
    return annotated > 2 && annotated >= strays * 4;
  }

  private static long count(List<Term> items, Predicate<Term> test) {
    return items.stream().filter(test).count();
  }

  /** Whether a line that looks like a record can be taken for one without arithmetic. */
  boolean trustsLooks() {
    return !tiled || look != null;
  }

  /** Adds what the habit says of a line's own marks. */
  void speakFor(Term item) {
    for (Signal mark : marks) {
      if (item.has(mark) && hasLook(item)) {
        item.signals.add(
            mark == Signal.STYLED ? Signal.STYLED_LIKE_OTHERS : Signal.WORDED_LIKE_OTHERS);
      }
    }
  }

  /** Whether a line that adds up in a sweep's direction does as the table's other totals do. */
  boolean covers(Term item, Direction sweep) {
    return tiled && sweep == direction && hasLook(item);
  }

  private boolean hasLook(Term item) {
    return look == null || item.has(look);
  }
}
