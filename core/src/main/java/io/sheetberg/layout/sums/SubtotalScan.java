package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.TermStack.Match;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a table's terms that replaces each run and its total by a single term, so that
 * totals of totals are found the same way. Going down it finds totals below their rows, and going
 * up those above.
 */
final class SubtotalScan {
  /** In a table of more rows than this, some row adds up by chance that much more often. */
  private static final double SMALL_TABLE = 30;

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
  private final Predicate<Term> habitual;
  private final double luck;

  /** The terms up to here hold a total not yet placed, which no other may count as a record. */
  private int barrier;

  SubtotalScan(List<Term> items, boolean up, SubtotalPattern pattern, RowEvidence evidence) {
    down = !up;
    this.items = down ? items : Lists.reverse(items);
    this.pattern = pattern;
    this.evidence = evidence;
    habitual = item -> pattern.tiled() && pattern.up() == up && pattern.hasLook(item);
    terms = new TermStack(evidence, down, items.size());
    long records = items.stream().mapToLong(item -> item.records).sum();
    luck = Math.log10(Math.max(1, records / SMALL_TABLE));
  }

  /** {@code more} says that further rows will come, which a total above the last may cover too. */
  SubtotalScan run(Fallback fallback, boolean more) {
    int least = more && !down ? 1 : 0;
    // While the rows below may still add up exactly, a near miss above proves nothing.
    boolean nearly = !(more && pattern.equals(SubtotalPattern.NONE));
    for (Term item : items) {
      Term total = null;
      if (item.line != null && !item.total && !(least > 0 && item.has(Signal.AT_EDGE))) {
        // A fallback comes after scans that have tried each plain line on these same terms.
        boolean tried = fallback != Fallback.NONE && item.clues.hasOnly() && found.isEmpty();
        total = tried ? null : addUp(item, nearly && item.isMarked());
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
    boolean name = item.clues.hasOnly(Signal.STARTS_TOTAL, Signal.WORDED_ALIKE, Signal.AT_EDGE);
    return !name && item.looksLikeTotal() && evidence.isTotal(item.line(), item.clues.copy());
  }

  private @Nullable Term addUp(Term item, boolean nearly) {
    int least = !terms.isOneRow(1) || mayCoverOne(item) ? 1 : 2;
    Match match = terms.match(item, least, reach(), nearly);
    if (match.terms() == 0 || isIncome(item, match.terms())) {
      return null;
    }
    Evidence clues = weigh(item, match);
    if (evidence.isTotal(item.line(), clues)) {
      Term total = item.over(withoutRegrouping(item, terms.pop(match.terms())), clues);
      total.digits = match.digits();
      return total;
    }
    if (clues.has(Signal.COVERS_ALL) && item.line().mayBeSkipped()) {
      item.suspect |= terms.records(match.terms()) > 2;
      boolean exact = match.terms() > 2 && match.digits() >= 5;
      doubted = exact && clues.has(Signal.FULLY_DESCRIBED) ? item : doubted;
    }
    return null;
  }

  /** An income equals the costs and the profit below it, yet the profit is what is worked out. */
  private boolean isIncome(Term item, int run) {
    boolean costs = !down && run > 1 && Phrase.COST.isIn(terms.at(run - 1).label());
    return costs && Phrase.PROFIT.isIn(terms.at(run).label()) && terms.indentedRun(item) < run;
  }

  /** A line as a profit or a balance, or null. It must be labelled as one, or draw on a total. */
  @Nullable Term subtract(Term item) {
    boolean marked = item.isWorded() || item.hasAny(Signal.STYLED, Signal.NAMELESS);
    // After a total and a break may come the other side of a balance sheet.
    boolean deducts = terms.size() > 1 && terms.at(2).total && !terms.at(1).afterBreak;
    Match match = marked || deducts || terms.followsTotal() ? terms.difference(item) : Match.NONE;
    int run = match.terms();
    boolean ofTotals = Items.any(terms.latest(run), term -> term.total);
    boolean expected = ofTotals || (run == 2 && terms.records(terms.size()) < TermStack.MANY);
    boolean likely = ofTotals ? item.isMarked() : expected && item.isWorded();
    // In a series that changes slowly, any row is nearly its neighbours' sum less one of them.
    boolean chance = run > 2 && !ofTotals && !item.isWorded();
    // A profit that is indented like the rows before it is one part of the row above them.
    int indent = run == 0 || ofTotals ? 0 : Math.min(item.indent(), terms.at(1).indent());
    boolean part = indent > 0 && terms.at(run).indent() < indent;
    if (run == 0 || chance || part || match.digits() < (likely ? 1 : Rounding.CERTAIN)) {
      return null;
    }
    Evidence clues = weigh(item, new Match(run, match.digits(), match.columns(), expected));
    if (!evidence.isTotal(item.line(), clues.add(Signal.DIFFERENCE, true))) {
      return null;
    }
    Term difference = item.over(terms.pop(run), clues);
    System.arraycopy(difference.figures, 0, difference.sums, 0, difference.sums.length);
    return difference;
  }

  /** Records often repeat an amount, so equalling one row counts only for a likely total. */
  private boolean mayCoverOne(Term item) {
    boolean alike = item.hasAny(Signal.WORDED_ALIKE, Signal.STYLED_ALIKE) || habitual.test(item);
    boolean named = item.hasAny(Signal.SAYS_TOTAL_OF, Signal.NAMES_GROUP) || namesNext(item);
    boolean closes = item.has(Signal.ONLY_FIGURES) && terms.sinceTotal() == 1;
    boolean restates = item.isWorded() && terms.followsTotal();
    return alike || named || closes || restates || item.looksLikeTotal();
  }

  /** A line's own clues, and those of its agreement with the latest terms. */
  private Evidence weigh(Term item, Match match) {
    int run = match.terms();
    long records = terms.records(run);
    boolean outdented = !item.has(Signal.NAMELESS) && terms.indentedRun(item) > 0;
    boolean marked = outdented || item.isMarked();
    // In a long table some plain row adds up by chance, but hardly a whole group.
    boolean placed = marked || IntStream.of(terms.naturalRuns(item)).anyMatch(own -> own == run);
    double needed = (records > 1 ? 0.5 : marked ? 2 : Rounding.CERTAIN) + (placed ? 0 : 3 * luck);
    boolean habit = habitual.test(item) && match.digits() >= needed;
    boolean whole = match.natural() || (placed && records > SMALL_TABLE);
    boolean expected = whole || habit || item.has(Signal.SAYS_TOTAL);
    boolean all = run == terms.size() && item.has(Signal.AT_EDGE);
    // Few records are even as large as several others together.
    boolean many = all && records > TermStack.FEW;
    boolean rare = many && (item.isWellMarked() || terms.closeColumns(item, run) > 1);
    double digits = match.digits() + (rare ? 1 : 0) - (expected ? 0 : luck);
    boolean labelled = (item.isWorded() || item.has(Signal.ONLY_FIGURES)) && expected;
    boolean asLabelled = labelled || (item.saysTotal() && digits >= 2.5);
    int weight = digits >= (labelled ? 2.5 : 4) ? 5 : asLabelled ? 4 : 3;
    boolean closes = down ? item.beforeBreak : item.afterBreak;
    Evidence clues = item.clues.copy();
    clues.add(Signal.ADDS_UP, digits >= Rounding.CERTAIN);
    clues.add(weight, "its figures add up", digits < Rounding.CERTAIN && (labelled || digits >= 2));
    clues.add(Signal.HABIT, habit);
    boolean telling = records > 2 || match.columns() > 1 || item.has(Signal.NAMELESS);
    clues.add(Signal.COVERS_ALL, all && telling);
    clues.add(Signal.AT_BREAK, closes || (all && (item.beforeBreak || item.afterBreak)));
    clues.add(Signal.OUTDENTED, outdented);
    clues.add(4, "it has both the debits and the credits", run > 1 && balances(item, run));
    boolean hundred = DoubleStream.of(item.figures).noneMatch(it -> Math.abs(it - 100) > 0);
    clues.add(5, "its shares make up 100", hundred && run > 2 && match.columns() > 2);
    return clues.add(6, "it heads a group of one row with its label", run == 1 && namesNext(item));
  }

  private boolean namesNext(Term item) {
    Line next = !down && terms.size() > 0 && item.has(Signal.STYLED) ? terms.at(1).line : null;
    return next != null && !next.style(0).bold() && next.label().equals(item.label());
  }

  /** Whether a line has one amount in two neighbouring columns, of which its terms each use one. */
  private boolean balances(Term item, int run) {
    double[] own = item.figures;
    List<Term> entry = terms.latest(run);
    IntPredicate twice = at -> own[at] > 0 && own[at] == own[at - 1] && terms.sum(run, at) > 0;
    IntPredicate apart = at -> !Items.any(entry, it -> it.figures[at - 1] * it.figures[at] > 0);
    return IntStream.range(1, own.length).anyMatch(twice.and(apart));
  }

  /**
   * A total may stand by a few regions and then by their many states. Both runs add up to it, and
   * the short one holds subtotals.
   */
  private List<Term> withoutRegrouping(Term item, List<Term> near) {
    Match far = near.size() < 3 ? Match.NONE : terms.match(item, 3, reach(), false);
    if (far.terms() == 0 || far.digits() < Rounding.CERTAIN) {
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
