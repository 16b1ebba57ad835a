package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.TermStack.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a table's terms that replaces each run and its total by a single term, so that
 * totals of totals are found the same way.
 */
final class SubtotalScan {
  /** So many digits, as in {@link Match#digits}, do not agree by chance. */
  static final double BEYOND_CHANCE = 7;

  /** In a table of more rows than this, some row adds up by chance that much more often. */
  private static final double SMALL_TABLE = 30;

  /** The way that a scan walks: down it finds totals below their rows, and up those above. */
  enum Direction {
    DOWN,
    UP
  }

  /** Judges a line that the arithmetic has not shown to be a total. */
  interface Fallback {
    Fallback NONE = (item, scan) -> null;

    /** The line as a total, with the terms that it covers taken off the stack; or null. */
    @Nullable Term judge(Term item, SubtotalScan scan);
  }

  final boolean down;
  final SubtotalPattern pattern;
  final RowEvidence evidence;
  final TermStack terms;
  final List<Term> found = new ArrayList<>();

  /** A line that equals the sum of all others, but looks just like a record. */
  @Nullable Term doubted;

  private final List<Term> items;
  private final boolean habitual;
  private final double luck;

  /** The terms up to here hold a total not yet placed, which no other may count as a record. */
  private int barrier;

  SubtotalScan(
      List<Term> items, Direction direction, SubtotalPattern pattern, RowEvidence evidence) {
    down = direction == Direction.DOWN;
    this.items = down ? items : Lists.reverse(items);
    this.pattern = pattern;
    this.evidence = evidence;
    habitual = pattern.tiled() && pattern.direction() == direction;
    terms = new TermStack(evidence, down, items.size());
    long records = items.stream().mapToLong(item -> item.records).sum();
    luck = Math.log10(Math.max(1, records / SMALL_TABLE));
  }

  /** {@code more} says that further rows will come, which a total above the last may cover too. */
  SubtotalScan run(Fallback fallback, boolean more) {
    int least = more && !down ? 1 : 0;
    for (Term item : items) {
      Term total = null;
      if (item.line != null && !item.total && !(least > 0 && item.has(Signal.AT_EDGE))) {
        // A fallback comes after scans that have tried each plain line on these same terms.
        boolean tried =
            fallback != Fallback.NONE && item.line.isPlain() && !item.isMarked() && found.isEmpty();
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

  /** How many of the latest terms a total may cover. */
  int reach() {
    return terms.size() - barrier;
  }

  /** The terms that are left, from the top of the table. */
  List<Term> items() {
    List<Term> left = terms.latest(terms.size());
    return new ArrayList<>(down ? left : Lists.reverse(left));
  }

  /** A first record may be "Total Gas & Power" where the totals are "Total North" and so on. */
  private boolean isEvident(Term item) {
    return item.looksLikeTotal()
        && !item.clues.hasOnly(Signal.OPENS_WITH_TOTAL, Signal.WORDED_LIKE_OTHERS, Signal.AT_EDGE)
        && evidence.isTotal(item.line(), item.clues.copy());
  }

  private @Nullable Term addUp(Term item) {
    int least = !terms.isOneRow(1) || mayCoverOne(item) ? 1 : 2;
    Match match = terms.match(item, least, reach(), item.isMarked());
    if (match == null) {
      return null;
    }
    Evidence clues = weigh(item, match);
    if (evidence.isTotal(item.line(), clues)) {
      Term total = item.over(withoutRegrouping(item, terms.pop(match.terms())), clues);
      total.digits = match.digits();
      return total;
    }
    if (clues.has(Signal.COVERS_ALL) && evidence.mayBeTotal(item.line())) {
      item.suspect |= terms.records(match.terms()) > 2;
      boolean likely =
          clues.has(Signal.FULLY_DESCRIBED) && match.terms() > 2 && match.digits() >= 5;
      doubted = likely ? item : doubted;
    }
    return null;
  }

  /** Records often repeat an amount, so equalling one row counts only for a likely total. */
  private boolean mayCoverOne(Term item) {
    return (habitual && pattern.hasLook(item))
        || item.looksLikeTotal()
        || item.has(Signal.SAYS_TOTAL_OF)
        || (item.isWorded() && terms.followsTotal())
        || (item.has(Signal.ONLY_FIGURES) && terms.sinceTotal() == 1)
        || item.has(Signal.NAMES_GROUP)
        || namesNext(item)
        || item.has(Signal.WORDED_LIKE_OTHERS)
        || item.has(Signal.STYLED_LIKE_OTHERS);
  }

  /** A line's own clues, and those of its agreement with the latest terms. */
  Evidence weigh(Term item, Match match) {
    int run = match.terms();
    long records = terms.records(run);
    boolean outdented = !item.has(Signal.NAMELESS) && terms.indentedRun(item) > 0;
    boolean marked = outdented || item.isMarked();
    // In a long table some plain row adds up by chance, but hardly a whole group.
    boolean placed = marked || IntStream.of(terms.naturalRuns(item)).anyMatch(own -> own == run);
    double needed = (records > 1 ? 0.5 : marked ? 2 : BEYOND_CHANCE) + (placed ? 0 : 3 * luck);
    boolean habit = habitual && pattern.hasLook(item) && match.digits() >= needed;
    boolean expected =
        match.natural()
            || habit
            || item.has(Signal.SAYS_TOTAL)
            || (placed && records > SMALL_TABLE);
    boolean all = run == terms.size() && item.has(Signal.AT_EDGE);
    // Few records are even as large as several others together.
    boolean rare =
        all
            && records > TermStack.FEW
            && (item.isWellMarked() || terms.closeColumns(item, run) > 1);
    double digits = match.digits() + (rare ? 1 : 0) - (expected ? 0 : luck);
    boolean labelled = (item.isWorded() || item.has(Signal.ONLY_FIGURES)) && expected;
    boolean asLabelled = labelled || (item.saysTotal() && digits >= 2.5);
    int weight = digits >= (labelled ? 2.5 : 4) ? 5 : asLabelled ? 4 : 3;
    boolean closes = down ? item.beforeBreak : item.afterBreak;
    Evidence clues = item.clues.copy();
    clues.add(Signal.ADDS_UP_BEYOND_CHANCE, digits >= BEYOND_CHANCE);
    clues.add(weight, "its figures add up", digits < BEYOND_CHANCE && (labelled || digits >= 2));
    clues.add(Signal.HABIT, habit);
    clues.add(
        Signal.COVERS_ALL,
        all && (records > 2 || match.columns() > 1 || item.has(Signal.NAMELESS)));
    clues.add(Signal.AT_BREAK, closes || (all && (item.beforeBreak || item.afterBreak)));
    clues.add(Signal.OUTDENTED, outdented);
    clues.add(4, "it has both the debits and the credits", run > 1 && balances(item, run));
    clues.add(5, "its shares make up 100", run > 1 && match.columns() > 2 && isHundred(item));
    return clues.add(6, "it heads a group of one row with its label", run == 1 && namesNext(item));
  }

  private boolean namesNext(Term item) {
    Line next = terms.size() > 0 ? terms.at(1).line : null;
    return !down
        && next != null
        && item.has(Signal.STYLED)
        && !next.style(0).bold()
        && next.label().equals(item.line().label());
  }

  /** Whether a line has one amount in two neighbouring columns, of which its terms each use one. */
  private boolean balances(Term item, int run) {
    double[] own = item.figures;
    IntPredicate apart =
        at -> Items.all(terms.latest(run), it -> !(it.figures[at - 1] * it.figures[at] > 0));
    return IntStream.range(1, own.length)
        .filter(at -> own[at] > 0 && own[at] == own[at - 1] && terms.sum(run, at) > 0)
        .anyMatch(apart);
  }

  private static boolean isHundred(Term item) {
    return DoubleStream.of(item.figures).noneMatch(figure -> Math.abs(figure - 100) > 0);
  }

  /**
   * A total may stand by a few regions and then by their many states. Both runs add up to it, and
   * the short one holds subtotals.
   */
  private List<Term> withoutRegrouping(Term item, List<Term> near) {
    Match far = near.size() < 3 ? null : terms.match(item, 3, reach(), false);
    if (far == null || far.digits() < BEYOND_CHANCE) {
      return near;
    }
    List<Term> beyond = List.copyOf(terms.latest(far.terms()));
    List<Term> few = near.size() < beyond.size() ? near : beyond;
    List<Term> many = near.size() < beyond.size() ? beyond : near;
    List<Term> subtotals =
        Regroupings.summarises(few, many) ? new Regroupings(evidence).asTotals(few) : List.of();
    found.addAll(subtotals);
    terms.pop(subtotals.isEmpty() ? 0 : beyond.size());
    return subtotals.isEmpty() ? near : many;
  }
}
