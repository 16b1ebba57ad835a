package io.sheetberg.layout.sums;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.sheetberg.layout.features.Evidence.Clue;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.words.Wording;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds words of totalling that are only part of records' names: a fuel station called Total, a
 * total loss, "Hardness, total". Nothing but the words marks such rows, and unlike sums, most are
 * no greater than the rows beside them.
 */
record IdleWords(List<Term> items, RowEvidence evidence) {
  /** A plain "Total" or "Average" is a name only if it comes this often. */
  private static final int OFTEN = 3;

  /** Adds the objection to such rows among the {@code chosen}. */
  void mark(Predicate<Term> chosen) {
    for (Clue wording : List.of(Signal.SAYS_TOTAL, Signal.SAYS_TOTAL_OF, Signal.SAYS_STATISTIC)) {
      List<Term> worded =
          withOwnLabels(Items.filter(items, chosen.and(item -> hasOnly(item, wording))));
      boolean plain = !wording.equals(Signal.SAYS_TOTAL_OF) && Items.any(worded, this::isInLabel);
      int proven = Items.count(items, item -> item.total && item.has(wording));
      if (worded.size() >= Math.max(proven + 1, plain ? OFTEN : 1)) {
        Set<Term> set = Set.copyOf(worded);
        int large = Math.max(countLarge(items, set), countLarge(Lists.reverse(items), set));
        boolean small = evidence.additive.length > 0 && large * 2 < set.size();
        worded.forEach(item -> item.clues.add(Signal.IDLE_WORDS, small));
      }
    }
  }

  private static boolean hasOnly(Term item, Clue wording) {
    boolean within = item.has(wording) && !item.total && !item.afterBreak && !item.beforeBreak;
    return within && item.clues.hasOnly(wording, Signal.AT_EDGE, Signal.IDLE_WORDS);
  }

  /** "North" and then "Total" is the total of the other rows that have "North". */
  private List<Term> withOwnLabels(List<Term> worded) {
    List<Term> all = worded.isEmpty() ? worded : items;
    Multiset<String> labels = HashMultiset.create(Lists.transform(all, Term::label));
    return Items.filter(worded, item -> isInLabel(item) || labels.count(item.label()) == 1);
  }

  private boolean isInLabel(Term item) {
    return item.line().wording() != Wording.NONE;
  }

  /** How many worded rows top all the rows since the one before, in most columns. */
  private int countLarge(List<Term> walk, Set<Term> worded) {
    int large = 0;
    Term run = evidence.run(List.of());
    for (Term item : walk) {
      int lead = 0;
      for (int at : worded.contains(item) ? evidence.additive : new int[0]) {
        // The total of signed amounts may be small.
        lead += run.least[at] < 0 ? 1 : (int) Math.signum(item.figures[at] - run.greatest[at]);
      }
      large += lead > 0 ? 1 : 0;
      if (item.total || worded.contains(item)) {
        run = evidence.run(List.of());
      } else {
        run.absorb(item);
      }
    }
    return large;
  }
}
