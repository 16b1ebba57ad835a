package io.sheetberg.layout;

import com.google.common.collect.Lists;
import io.sheetberg.layout.Terms.Match;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a table's terms that replaces each run and its total by a single term, so that
 * totals of totals are found the same way. Downwards it finds totals below their rows, upwards
 * those above.
 */
final class Sweep {
  private static final int[] NO_RUNS = {};
  private static final int MAX_GROUP = 20_000;

  /** The way that a sweep walks. */
  enum Direction {
    DOWN,
    UP
  }

  /** Judges a line that the arithmetic has not shown to be a total. */
  interface Fallback {
    /** Pushes the line as a total and returns it, or returns null. */
    @Nullable Item judge(Item item, Sweep sweep);
  }

  private final List<Item> items;
  private final Direction direction;
  private final Looks looks;
  private final Terms terms;
  private final List<Item> found = new ArrayList<>();
  private @Nullable Direction habit;
  private @Nullable Item doubted;

  /** The terms up to here hold a total not yet placed, which no other may count as a record. */
  private int barrier;

  Sweep(List<Item> items, Direction direction, Looks looks, Rounding rounding) {
    this.items = direction == Direction.DOWN ? items : Lists.reverse(items);
    this.direction = direction;
    this.looks = looks;
    terms = new Terms(rounding, items.isEmpty() ? 0 : items.get(0).figures.length, items.size());
  }

  /** Tells the way in which the table's unmarked totals lie, if it has such. */
  Sweep withHabit(@Nullable Direction unmarked) {
    habit = unmarked;
    return this;
  }

  Sweep run(Fallback fallback) {
    for (Item item : items) {
      Item total = null;
      if (item.line != null && !item.total) {
        total = addUp(item);
        total = total != null ? total : fallback.judge(item, this);
      }
      if (total != null) {
        found.add(total);
      } else {
        terms.push(item);
        barrier = !item.total && isEvident(item) ? terms.size() : barrier;
      }
      barrier = Math.min(barrier, terms.size());
    }
    return this;
  }

  /** The terms that are left, from the top of the table. */
  List<Item> items() {
    return new ArrayList<>(
        direction == Direction.DOWN ? terms.items() : Lists.reverse(terms.items()));
  }

  List<Item> found() {
    return found;
  }

  Terms terms() {
    return terms;
  }

  /** A line that equals the sum of all others, but looks just like a record. */
  @Nullable Item doubted() {
    return doubted;
  }

  boolean isEvident(Item item) {
    return item.weight() >= Signal.ENOUGH && isTotal(item, EnumSet.copyOf(item.signals));
  }

  /** Whether some signals suffice, once the objections are added to them. */
  boolean isTotal(Item item, Set<Signal> signals) {
    looks.addObjections(Objects.requireNonNull(item.line), signals);
    return Signal.weigh(signals) >= Signal.ENOUGH;
  }

  private @Nullable Item addUp(Item item) {
    Match match = match(item);
    if (match == null) {
      return null;
    }
    Set<Signal> signals = signals(item, match);
    if (!isTotal(item, signals)) {
      boolean close = signals.contains(Signal.COVERS_ALL) && signals.contains(Signal.ADDS_UP);
      doubted = close && Signal.weigh(signals) >= Signal.ENOUGH - 2 ? item : doubted;
      return null;
    }
    Item total = item.over(withoutRegrouping(item, terms.pop(match.terms())), signals);
    terms.push(total);
    return total;
  }

  private @Nullable Match match(Item item) {
    int most = terms.size() - barrier;
    if (item.signals.isEmpty() && !isAtBreak(item)) {
      return terms.match(item, habit == direction ? 1 : 2, most, NO_RUNS);
    }
    boolean labelled = item.saysTotal() && terms.size() > 0 && terms.at(1).afterLabel;
    boolean single =
        habit == direction
            || labelled
            || item.weight() >= Signal.ENOUGH - 2
                && item.weight() > 0
                && !item.signals.contains(Signal.OPENS_WITH_TOTAL)
                && (item.saysTotal() || item.weight() >= Signal.ENOUGH);
    return terms.match(item, single ? 1 : 2, most, item.weight() >= 2 ? naturalRuns() : NO_RUNS);
  }

  /** The runs that the layout marks out: since the last total, since the last break, and all. */
  int[] naturalRuns() {
    int limit = Math.min(terms.size(), MAX_GROUP);
    int sinceTotal = 0;
    while (sinceTotal < limit && !terms.at(sinceTotal + 1).total) {
      sinceTotal++;
    }
    int sinceBreak = Math.min(1, limit);
    while (sinceBreak < limit && !startsGroup(terms.at(sinceBreak))) {
      sinceBreak++;
    }
    return new int[] {sinceTotal, sinceBreak, terms.size()};
  }

  private boolean startsGroup(Item item) {
    return direction == Direction.DOWN ? item.afterBreak : item.beforeBreak;
  }

  boolean isAtBreak(Item item) {
    return direction == Direction.DOWN ? item.beforeBreak : item.afterBreak;
  }

  /** A line's own signals, and those of its agreement with the latest terms. */
  Set<Signal> signals(Item item, Match match) {
    Set<Signal> signals = EnumSet.noneOf(Signal.class);
    signals.addAll(item.signals);
    double digits = match.digits();
    if (digits >= 7) {
      signals.add(Signal.ADDS_UP_BEYOND_CHANCE);
    } else if (digits >= (item.isWorded() ? 2 : 4)) {
      signals.add(Signal.ADDS_UP);
    } else if (item.isWorded()) {
      signals.add(Signal.ADDS_UP_AS_LABELLED);
    } else if (digits >= 2) {
      signals.add(Signal.ADDS_UP_PERHAPS);
    }
    boolean telling =
        terms.records(match.terms()) > 2
            || match.columns() > 1
            || signals.contains(Signal.NAMELESS);
    if (match.terms() == terms.size() && signals.contains(Signal.AT_EDGE) && telling) {
      signals.add(Signal.COVERS_ALL);
    }
    if (isAtBreak(item)) {
      signals.add(Signal.AT_BREAK);
    }
    Line nearest = terms.at(1).line;
    if (nearest != null
        && !signals.contains(Signal.NAMELESS)
        && Objects.requireNonNull(item.line).indent() < nearest.indent()) {
      signals.add(Signal.OUTDENTED);
    }
    if (habit == direction && (terms.records(match.terms()) > 1 || digits >= 7)) {
      signals.add(Signal.HABIT);
    }
    return signals;
  }

  /**
   * A total may stand by a few regions and then by their many states. Both runs add up to it, and
   * the short one holds subtotals.
   */
  private List<Item> withoutRegrouping(Item item, List<Item> near) {
    Match far = near.size() < 3 ? null : terms.match(item, 3, terms.size() - barrier, NO_RUNS);
    if (far == null
        || far.digits() < 7
        || Math.max(far.terms(), near.size()) < 4 * Math.min(far.terms(), near.size())) {
      return near;
    }
    List<Item> beyond = terms.items().subList(terms.size() - far.terms(), terms.size());
    List<Item> few = near.size() < far.terms() ? near : beyond;
    if (near.stream().anyMatch(term -> term.afterLabel || term.total)
        || beyond.stream().anyMatch(term -> term.afterLabel || term.total)
        || few.stream().anyMatch(term -> term.line == null)) {
      return near;
    }
    few.forEach(term -> found.add(term.over(List.of(), EnumSet.of(Signal.REGROUPS))));
    List<Item> popped = terms.pop(far.terms());
    return near.size() < far.terms() ? popped : near;
  }
}
