package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.sums.TermStack.Match;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a table's terms that replaces each run and its total by a single term, so that
 * totals of totals are found the same way.
 */
final class SubtotalScan {
  private static final int[] NO_RUNS = {};
  static final double BEYOND_CHANCE = 7;

  /** In a table of more rows than this, some row adds up by chance that much more often. */
  private static final double SMALL_TABLE = 30;

  /** A first record may be "Total Gas & Power" where the totals are "Total North" and so on. */
  private static final Set<Signal> LIKE_A_TOTAL =
      Set.of(Signal.OPENS_WITH_TOTAL, Signal.WORDED_LIKE_OTHERS, Signal.AT_EDGE);

  /** Judges a line that the arithmetic has not shown to be a total. */
  interface Fallback {
    Fallback NONE = (item, sweep) -> null;

    /** The line as a total, with the terms that it covers taken off the stack; or null. */
    @Nullable Term judge(Term item, SubtotalScan sweep);
  }

  private final List<Term> items;
  private final Direction direction;
  private final SubtotalPattern pattern;
  private final RowEvidence evidence;
  private final TermStack terms;
  private final double luck;
  private final List<Term> found = new ArrayList<>();
  private @Nullable Term doubted;

  /** The terms up to here hold a total not yet placed, which no other may count as a record. */
  private int barrier;

  SubtotalScan(
      List<Term> items,
      Direction direction,
      SubtotalPattern pattern,
      RowEvidence evidence,
      Rounding rounding) {
    this.items = direction == Direction.DOWN ? items : Lists.reverse(items);
    this.direction = direction;
    this.pattern = pattern;
    this.evidence = evidence;
    terms = new TermStack(rounding, direction, items.get(0).figures.length, items.size());
    luck =
        Math.log10(Math.max(1, items.stream().mapToLong(item -> item.records).sum() / SMALL_TABLE));
  }

  /** {@code more} says that further rows will come, which a total above the last may cover too. */
  SubtotalScan run(Fallback fallback, boolean more) {
    int least = more && direction == Direction.UP ? 1 : 0;
    for (Term item : items) {
      Term total = null;
      boolean waits = least > 0 && item.has(Signal.AT_EDGE);
      if (item.line != null && !item.total && !waits) {
        // A fallback comes after sweeps that have tried each plain line on these same terms.
        boolean tried = fallback != Fallback.NONE && item.signals.isEmpty() && found.isEmpty();
        total = tried ? null : addUp(item);
        total = total != null ? total : fallback.judge(item, this);
      }
      barrier = Math.max(least, Math.min(barrier, terms.size()));
      terms.push(total != null ? total : item);
      if (total != null) {
        found.add(total);
      } else if (!item.total && isEvident(item)) {
        barrier = terms.size();
      }
    }
    return this;
  }

  /** The terms that are left, from the top of the table. */
  List<Term> items() {
    List<Term> left = terms.latest(terms.size());
    return new ArrayList<>(direction == Direction.DOWN ? left : Lists.reverse(left));
  }

  List<Term> found() {
    return found;
  }

  TermStack terms() {
    return terms;
  }

  SubtotalPattern pattern() {
    return pattern;
  }

  Direction direction() {
    return direction;
  }

  /** A line that equals the sum of all others, but looks just like a record. */
  @Nullable Term doubted() {
    return doubted;
  }

  private boolean isEvident(Term item) {
    return item.looksLikeTotal()
        && !item.signals.equals(LIKE_A_TOTAL)
        && isTotal(item, EnumSet.copyOf(item.signals));
  }

  boolean hasOnlyRates() {
    return evidence.additiveMeasures().length == 0;
  }

  boolean isTotal(Term item, Set<Signal> signals) {
    return evidence.isTotal(item.line(), signals);
  }

  private @Nullable Term addUp(Term item) {
    int[] natural = item.isMarked() ? terms.naturalRuns(item) : NO_RUNS;
    Match match =
        terms.match(
            item, !terms.isOneRow(1) || mayCoverOne(item) ? 1 : 2, terms.size() - barrier, natural);
    if (match == null) {
      return null;
    }
    Set<Signal> signals = signals(item, match);
    if (isTotal(item, signals)) {
      Term total = item.over(withoutRegrouping(item, terms.pop(match.terms())), signals);
      total.digits = match.digits();
      return total;
    }
    item.suspect |=
        signals.contains(Signal.COVERS_ALL)
            && terms.records(match.terms()) > 2
            && evidence.mayBeTotal(item.line());
    if (signals.containsAll(Set.of(Signal.COVERS_ALL, Signal.ADDS_UP, Signal.FULLY_DESCRIBED))
        && !signals.contains(Signal.CONTRACT_RECORD)
        && match.terms() > 2
        && match.digits() >= 5) {
      doubted = item;
    }
    return null;
  }

  /** Records often repeat an amount, so equalling one row counts only for a likely total. */
  private boolean mayCoverOne(Term item) {
    if (pattern.covers(item, direction) || item.looksLikeTotal()) {
      return true;
    }
    return item.has(Signal.SAYS_TOTAL_OF)
        || (item.isWorded() && terms.followsTotal())
        || (item.has(Signal.ONLY_FIGURES) && terms.naturalRuns(item)[0] == 1)
        || item.has(Signal.NAMES_GROUP)
        || item.has(Signal.WORDED_LIKE_OTHERS)
        || item.has(Signal.STYLED_LIKE_OTHERS);
  }

  /** A line's own signals, and those of its agreement with the latest terms. */
  Set<Signal> signals(Term item, Match match) {
    Set<Signal> signals = EnumSet.copyOf(item.signals);
    boolean outdented = !item.has(Signal.NAMELESS) && terms.indentedRun(item) > 0;
    double forOne = outdented || item.isMarked() ? 2 : BEYOND_CHANCE;
    // In a long table some plain row adds up by chance, but hardly a whole group.
    boolean placed =
        outdented
            || item.isMarked()
            || IntStream.of(terms.naturalRuns(item)).anyMatch(run -> run == match.terms());
    if (pattern.covers(item, direction)
        && match.digits() - (placed ? 0 : 3 * luck)
            >= (terms.records(match.terms()) > 1 ? 0.5 : forOne)) {
      signals.add(Signal.HABIT);
    }
    boolean expected =
        match.natural()
            || (placed && terms.records(match.terms()) > SMALL_TABLE)
            || signals.contains(Signal.HABIT)
            || item.has(Signal.SAYS_TOTAL);
    boolean coversAll = match.terms() == terms.size() && item.has(Signal.AT_EDGE);
    // Few records are even as large as several others together.
    boolean alone = !item.isWellMarked() && terms.closeColumns(item, match.terms()) < 2;
    double rarity = coversAll && !alone && terms.records(match.terms()) > TermStack.FEW ? 1 : 0;
    Signal strength = strength(item, match.digits() + rarity - (expected ? 0 : luck), expected);
    if (strength != null) {
      signals.add(strength);
    }
    boolean telling =
        terms.records(match.terms()) > 2 || match.columns() > 1 || item.has(Signal.NAMELESS);
    if (coversAll && telling) {
      signals.add(Signal.COVERS_ALL);
    }
    if (item.endsGroup(direction) || (coversAll && item.startsGroup(direction))) {
      signals.add(Signal.AT_BREAK);
    }
    if (outdented) {
      signals.add(Signal.OUTDENTED);
    }
    return signals;
  }

  private static @Nullable Signal strength(Term item, double digits, boolean expected) {
    boolean labelled = (item.isWorded() || item.has(Signal.ONLY_FIGURES)) && expected;
    if (digits >= BEYOND_CHANCE) {
      return Signal.ADDS_UP_BEYOND_CHANCE;
    }
    if (digits >= (labelled ? 2.5 : 4)) {
      return Signal.ADDS_UP;
    }
    if (labelled || (item.saysTotal() && digits >= 2.5)) {
      return Signal.ADDS_UP_AS_LABELLED;
    }
    return digits >= 2 ? Signal.ADDS_UP_PERHAPS : null;
  }

  /**
   * A total may stand by a few regions and then by their many states. Both runs add up to it, and
   * the short one holds subtotals.
   */
  private List<Term> withoutRegrouping(Term item, List<Term> near) {
    Match far = near.size() < 3 ? null : terms.match(item, 3, terms.size() - barrier, NO_RUNS);
    if (far == null || far.digits() < BEYOND_CHANCE) {
      return near;
    }
    List<Term> beyond = List.copyOf(terms.latest(far.terms()));
    List<Term> few = near.size() < beyond.size() ? near : beyond;
    List<Term> many = near.size() < beyond.size() ? beyond : near;
    if (!SummaryRows.summarises(few, many)) {
      return near;
    }
    few.forEach(term -> found.add(term.over(List.of(), EnumSet.of(Signal.REGROUPS))));
    terms.pop(beyond.size());
    return many;
  }
}
