package io.sheetberg.layout.sums;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.sheetberg.layout.words.Wording;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds words of totalling that are only part of records' names: a fuel station called Total, a
 * total loss, "Hardness, total". Nothing but the words marks such rows, and unlike sums, most are
 * no greater than the rows beside them.
 */
final class IdleWords {
  /** A plain "Total" or "Average" is a name only if it comes this often. */
  private static final int OFTEN = 3;

  private static final List<Signal> WORDINGS =
      List.of(Signal.SAYS_TOTAL, Signal.SAYS_TOTAL_OF, Signal.SAYS_STATISTIC);

  private final List<Term> items;
  private final RowEvidence evidence;

  IdleWords(List<Term> items, RowEvidence evidence) {
    this.items = items;
    this.evidence = evidence;
  }

  /** Adds the objection to such rows among the {@code chosen}. */
  void mark(Predicate<Term> chosen) {
    for (Signal wording : WORDINGS) {
      List<Term> worded =
          IntStream.range(0, items.size())
              .filter(at -> hasOnly(items.get(at), wording) && !followsTotal(at))
              .mapToObj(items::get)
              .filter(chosen)
              .toList();
      if (worded.isEmpty()) {
        continue;
      }
      List<Term> named = withOwnLabels(worded);
      long proven = items.stream().filter(item -> item.total && item.has(wording)).count();
      if (named.size() > proven && areOftenEnough(named, wording) && areSmall(Set.copyOf(named))) {
        named.forEach(item -> item.signals.add(Signal.WORDED_AS_RECORD));
      }
    }
  }

  private static boolean hasOnly(Term item, Signal wording) {
    return item.has(wording)
        && !item.total
        && !item.afterBreak
        && !item.beforeBreak
        && item.signals.stream()
            .allMatch(
                signal ->
                    signal == wording
                        || signal == Signal.AT_EDGE
                        || signal == Signal.WORDED_AS_RECORD);
  }

  private boolean followsTotal(int at) {
    return at > 0 && items.get(at - 1).endsInTotal();
  }

  /** "North" and then "Total" is the total of the other rows that have "North". */
  private List<Term> withOwnLabels(List<Term> worded) {
    Multiset<String> labels = HashMultiset.create();
    items.stream().filter(item -> item.line != null).forEach(item -> labels.add(label(item)));
    return worded.stream()
        .filter(item -> isWordedInLabel(item) || labels.count(label(item)) == 1)
        .toList();
  }

  private static boolean areOftenEnough(List<Term> worded, Signal wording) {
    return worded.size() >= OFTEN
        || wording == Signal.SAYS_TOTAL_OF
        || worded.stream().noneMatch(IdleWords::isWordedInLabel);
  }

  private static boolean isWordedInLabel(Term item) {
    return Wording.of(label(item)) != Wording.NONE;
  }

  private static String label(Term item) {
    return item.line().label();
  }

  /** The total of rates or of signed amounts may be small, so their columns prove nothing. */
  private boolean areSmall(Set<Term> worded) {
    int[] measures =
        IntStream.of(evidence.additiveMeasures()).filter(measure -> !isSigned(measure)).toArray();
    int large =
        Math.max(
            countLarge(items, worded, measures),
            countLarge(Lists.reverse(items), worded, measures));
    return measures.length > 0 && large * 2 < worded.size();
  }

  private boolean isSigned(int measure) {
    return items.stream().filter(item -> item.least[measure] < 0).count() * 5 > items.size();
  }

  /** How many worded rows top all the rows since the one before. */
  private static int countLarge(List<Term> walk, Set<Term> worded, int[] measures) {
    int large = 0;
    Term run = Term.run(walk.get(0).figures.length);
    for (Term item : walk) {
      large += worded.contains(item) && tops(item, run, measures) ? 1 : 0;
      if (item.total || worded.contains(item) || item.looksLikeTotal()) {
        run = Term.run(item.figures.length);
      } else {
        run.absorb(item);
      }
    }
    return large;
  }

  private static boolean tops(Term item, Term run, int[] measures) {
    int lead = 0;
    for (int measure : measures) {
      lead += item.figures[measure] > run.greatest[measure] ? 1 : 0;
      lead -= item.figures[measure] < run.greatest[measure] ? 1 : 0;
    }
    return lead > 0;
  }
}
