package io.sheetberg.draft;

import io.sheetberg.draft.MergeEvidence.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the headings of a table that are one column under different names. */
final class ColumnMerger {
  /** Every pair is weighed, so a table with more loose ends than this is left to a person. */
  private static final int MOST_LOOSE_ENDS = 400;

  private static final int MOST_DOUBTS = 3;

  private record Pair(
      MergedColumn kept, MergedColumn taken, MergeEvidence evidence, Verdict verdict, int weight) {
    /** Whether this merge and the other want the same column and rule each other out. */
    boolean contests(Pair other) {
      return (kept == other.kept && taken != other.taken && taken.meets(other.taken))
          || (taken == other.taken && kept != other.kept && kept.meets(other.kept));
    }
  }

  private static final Comparator<Pair> STRENGTH =
      Comparator.comparing(Pair::verdict).thenComparingInt(Pair::weight);

  private final List<ObservedTable> sheets;
  private final List<MergedColumn> strands = new ArrayList<>();
  private final Map<String, MergedColumn> byKey = new HashMap<>();

  private ColumnMerger(List<ObservedTable> sheets) {
    this.sheets = sheets;
  }

  static List<MergedColumn> of(List<ObservedTable> sheets, List<ObservedHeader> headings) {
    ColumnMerger merging = new ColumnMerger(sheets);
    merging.joinStamped(headings);
    // A merge makes its neighbours' places the same, which may decide them in the next round.
    List<Pair> pairs = merging.pairs();
    while (merging.mergeStrongest(pairs)) {
      pairs = merging.pairs();
    }
    pairs.forEach(merging::doubt);
    return merging.strands;
  }

  /** "FY19 Spend" in 2019 and "FY20 Spend" in 2020 are one column, if no sheet has two years. */
  private void joinStamped(List<ObservedHeader> headings) {
    Set<List<String>> rolling =
        headings.stream()
            .filter(ObservedHeader::hasSiblings)
            .map(heading -> heading.wording().words())
            .collect(Collectors.toSet());
    Map<String, MergedColumn> stamped = new HashMap<>();
    for (ObservedHeader heading : headings) {
      MergedColumn strand = new MergedColumn(heading);
      String offsets = rolling.contains(heading.wording().words()) ? null : offsets(heading);
      MergedColumn earlier =
          offsets == null ? null : stamped.putIfAbsent(heading.wording().words() + offsets, strand);
      if (earlier == null) {
        strands.add(strand);
      } else {
        earlier.absorb(strand);
      }
      byKey.put(heading.key(), Objects.requireNonNullElse(earlier, strand));
    }
  }

  private @Nullable String offsets(ObservedHeader heading) {
    List<@Nullable String> offsets = new ArrayList<>();
    heading.sheets().stream()
        .forEach(sheet -> offsets.add(heading.wording().offsets(sheets.get(sheet).period())));
    return new HashSet<>(offsets).size() == 1 ? offsets.get(0) : null;
  }

  /** The strongest first. */
  private List<Pair> pairs() {
    List<MergedColumn> loose =
        strands.stream().filter(strand -> strand.sheets().cardinality() < sheets.size()).toList();
    List<Pair> pairs = new ArrayList<>();
    for (int first = 0; first < loose.size() && loose.size() <= MOST_LOOSE_ENDS; first++) {
      for (MergedColumn taken : loose.subList(first + 1, loose.size())) {
        pairs.add(pair(loose.get(first), taken));
      }
    }
    pairs.removeIf(pair -> pair.verdict() == Verdict.APART);
    pairs.sort(STRENGTH.reversed());
    return pairs;
  }

  private Pair pair(MergedColumn kept, MergedColumn taken) {
    int sides =
        sharedSide(kept, taken, ObservedHeader::before)
            + sharedSide(kept, taken, ObservedHeader::after);
    Pair best = pair(kept, taken, MergeEvidence.of(kept.main(), taken.main(), sides));
    if (kept.headings().size() * taken.headings().size() <= MOST_LOOSE_ENDS) {
      for (ObservedHeader own : kept.headings()) {
        for (ObservedHeader other : taken.headings()) {
          Pair next = pair(kept, taken, MergeEvidence.of(own, other, sides));
          // "Amount" must not be a bridge from "Amount ($)" to "Amount (€)".
          if (next.evidence().likeness() == HeaderWording.Likeness.OPPOSED) {
            return next;
          }
          best = STRENGTH.compare(next, best) > 0 ? next : best;
        }
      }
    }
    return best;
  }

  private static Pair pair(MergedColumn kept, MergedColumn taken, MergeEvidence evidence) {
    Verdict verdict = evidence.verdict();
    if (kept.meets(taken)) {
      boolean looksSame = evidence.likeness() == HeaderWording.Likeness.SAME;
      verdict = looksSame ? Verdict.DOUBTFUL : Verdict.APART;
    }
    return new Pair(
        kept, taken, evidence, verdict, verdict == Verdict.APART ? 0 : evidence.weight());
  }

  private int sharedSide(
      MergedColumn first, MergedColumn second, Function<ObservedHeader, Set<String>> side) {
    return Collections.disjoint(neighbours(first, side), neighbours(second, side)) ? 0 : 1;
  }

  /** Null stands for the table's edge. */
  private Set<@Nullable MergedColumn> neighbours(
      MergedColumn strand, Function<ObservedHeader, Set<String>> side) {
    Set<@Nullable MergedColumn> neighbours = new HashSet<>();
    for (ObservedHeader heading : strand.headings()) {
      side.apply(heading).forEach(key -> neighbours.add(byKey.get(key)));
    }
    return neighbours;
  }

  private boolean mergeStrongest(List<Pair> pairs) {
    Set<MergedColumn> touched = new HashSet<>();
    List<Pair> strong = pairs.stream().filter(pair -> pair.verdict() != Verdict.DOUBTFUL).toList();
    for (Pair pair : strong) {
      if (!touched.contains(pair.kept())
          && !touched.contains(pair.taken())
          && strong.stream().noneMatch(o -> STRENGTH.compare(o, pair) >= 0 && pair.contests(o))) {
        merge(pair);
        touched.addAll(List.of(pair.kept(), pair.taken()));
      }
    }
    return !touched.isEmpty();
  }

  private void merge(Pair pair) {
    MergeEvidence evidence = pair.evidence();
    pair.kept().absorb(pair.taken());
    strands.remove(pair.taken());
    pair.taken().headings().forEach(heading -> byKey.put(heading.key(), pair.kept()));
    if (pair.verdict() == Verdict.LIKELY) {
      pair.kept()
          .notes()
          .add(
              "%s and %s are merged (%s)."
                  .formatted(
                      named(evidence.first()), named(evidence.second()), evidence.reasons()));
    }
  }

  private void doubt(Pair pair) {
    MergedColumn strand = pair.taken();
    if (strand.notes().stream().filter(note -> note.startsWith(Proposal.CHECK)).count()
        >= MOST_DOUBTS) {
      return;
    }
    String why = pair.evidence().reasons();
    for (int sheet : strand.sheets().stream().toArray()) {
      if (pair.kept().sheets().get(sheet)) {
        why = pair.evidence().reasons() + ", but " + sheets.get(sheet).place() + " has both";
      }
    }
    String own = named(strand.main());
    strand
        .notes()
        .add(
            Proposal.CHECK
                + "is %s the same as %s (%s)? If so, remove this column and add %s to the other's aliases."
                    .formatted(own, named(pair.kept().main()), why, own));
  }

  private static String named(ObservedHeader heading) {
    return SafeText.quoted(heading.text());
  }
}
