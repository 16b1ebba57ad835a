package io.sheetberg.layout.sums;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges the lines that stand over indented rows and are only nearly their sum, because a part is
 * withheld or each was worked out by itself.
 *
 * @param chosen the lines to judge in this sweep, which must go up
 */
record IndentedTotals(Predicate<Term> chosen) implements SubtotalScan.Fallback {
  @Override
  public @Nullable Term judge(Term item, SubtotalScan sweep) {
    TermStack terms = sweep.terms();
    int run = chosen.test(item) ? terms.indentedRun(item) : 0;
    // A label further right may only be the next key under one that is printed once.
    if (run < 2
        || terms.latest(run).stream()
            .anyMatch(term -> term.line().labelColumn() != item.line().labelColumn())
        || terms.miss(item, run) > TermStack.CLOSE) {
      return null;
    }
    Set<Signal> signals = EnumSet.copyOf(item.signals);
    signals.addAll(Set.of(Signal.OUTDENTED, Signal.NEARLY_ADDS_UP));
    return sweep.isTotal(item, signals) ? item.over(terms.pop(run), signals) : null;
  }
}
