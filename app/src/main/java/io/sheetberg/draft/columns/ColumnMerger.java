package io.sheetberg.draft.columns;

import io.sheetberg.draft.columns.MergeEvidence.Confidence;
import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.SafeText;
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

/** Finds the headers of a table that are one column under different names. */
final class ColumnMerger {
  /**
   * Every pair is weighed, so more columns than this that some sheets lack are left to a person.
   */
  private static final int MOST_PARTIAL_COLUMNS = 400;

  private static final int MOST_DOUBTS = 3;

  private record Pair(
      MergedColumn kept,
      MergedColumn taken,
      MergeEvidence evidence,
      Confidence confidence,
      int weight) {
    /** Whether this merge and the other want the same column and rule each other out. */
    boolean competesWith(Pair other) {
      return (kept == other.kept && taken != other.taken && taken.sharesASheetWith(other.taken))
          || (taken == other.taken && kept != other.kept && kept.sharesASheetWith(other.kept));
    }
  }

  private static final Comparator<Pair> STRENGTH =
      Comparator.comparing(Pair::confidence).thenComparingInt(Pair::weight);

  private final List<ObservedTable> sheets;
  private final List<MergedColumn> merged = new ArrayList<>();
  private final Map<String, MergedColumn> byKey = new HashMap<>();

  private ColumnMerger(List<ObservedTable> sheets) {
    this.sheets = sheets;
  }

  static List<MergedColumn> of(List<ObservedTable> sheets, List<ObservedHeader> headers) {
    ColumnMerger merging = new ColumnMerger(sheets);
    merging.joinDated(headers);
    // After a merge, the columns next to it share a neighbour, which may merge them in turn.
    List<Pair> pairs = merging.pairs();
    while (merging.mergeStrongest(pairs)) {
      pairs = merging.pairs();
    }
    pairs.forEach(merging::doubt);
    return merging.merged;
  }

  /** "FY19 Spend" in 2019 and "FY20 Spend" in 2020 are one column, if no sheet has two years. */
  private void joinDated(List<ObservedHeader> headers) {
    Set<List<String>> rolling =
        headers.stream()
            .filter(ObservedHeader::hasSiblings)
            .map(header -> header.wording().words())
            .collect(Collectors.toSet());
    Map<String, MergedColumn> dated = new HashMap<>();
    for (ObservedHeader header : headers) {
      MergedColumn column = new MergedColumn(header);
      String offsets = rolling.contains(header.wording().words()) ? null : offsets(header);
      MergedColumn earlier =
          offsets == null ? null : dated.putIfAbsent(header.wording().words() + offsets, column);
      if (earlier == null) {
        merged.add(column);
      } else {
        earlier.absorb(column);
      }
      byKey.put(header.key(), Objects.requireNonNullElse(earlier, column));
    }
  }

  private @Nullable String offsets(ObservedHeader header) {
    List<@Nullable String> offsets = new ArrayList<>();
    header.sheets().stream()
        .forEach(sheet -> offsets.add(header.wording().offsets(sheets.get(sheet).period())));
    return new HashSet<>(offsets).size() == 1 ? offsets.get(0) : null;
  }

  /** The strongest first. */
  private List<Pair> pairs() {
    List<MergedColumn> partial =
        merged.stream().filter(column -> column.sheets().cardinality() < sheets.size()).toList();
    List<Pair> pairs = new ArrayList<>();
    for (int first = 0; first < partial.size() && partial.size() <= MOST_PARTIAL_COLUMNS; first++) {
      for (MergedColumn taken : partial.subList(first + 1, partial.size())) {
        pairs.add(pair(partial.get(first), taken));
      }
    }
    pairs.removeIf(pair -> pair.confidence() == Confidence.APART);
    pairs.sort(STRENGTH.reversed());
    return pairs;
  }

  private Pair pair(MergedColumn kept, MergedColumn taken) {
    int sides =
        sharedSide(kept, taken, ObservedHeader::before)
            + sharedSide(kept, taken, ObservedHeader::after);
    Pair best = pair(kept, taken, MergeEvidence.of(kept.main(), taken.main(), sides));
    if (kept.headers().size() * taken.headers().size() <= MOST_PARTIAL_COLUMNS) {
      for (ObservedHeader own : kept.headers()) {
        for (ObservedHeader other : taken.headers()) {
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
    Confidence confidence = evidence.confidence();
    if (kept.sharesASheetWith(taken)) {
      boolean looksSame = evidence.likeness() == HeaderWording.Likeness.SAME;
      confidence = looksSame ? Confidence.DOUBTFUL : Confidence.APART;
    }
    return new Pair(
        kept, taken, evidence, confidence, confidence == Confidence.APART ? 0 : evidence.weight());
  }

  private int sharedSide(
      MergedColumn first, MergedColumn second, Function<ObservedHeader, Set<String>> side) {
    return Collections.disjoint(neighbours(first, side), neighbours(second, side)) ? 0 : 1;
  }

  /** Null stands for the table's edge. */
  private Set<@Nullable MergedColumn> neighbours(
      MergedColumn column, Function<ObservedHeader, Set<String>> side) {
    Set<@Nullable MergedColumn> neighbours = new HashSet<>();
    for (ObservedHeader header : column.headers()) {
      side.apply(header).forEach(key -> neighbours.add(byKey.get(key)));
    }
    return neighbours;
  }

  private boolean mergeStrongest(List<Pair> pairs) {
    Set<MergedColumn> touched = new HashSet<>();
    List<Pair> strong =
        pairs.stream().filter(pair -> pair.confidence() != Confidence.DOUBTFUL).toList();
    for (Pair pair : strong) {
      if (!touched.contains(pair.kept())
          && !touched.contains(pair.taken())
          && strong.stream()
              .noneMatch(o -> STRENGTH.compare(o, pair) >= 0 && pair.competesWith(o))) {
        merge(pair);
        touched.addAll(List.of(pair.kept(), pair.taken()));
      }
    }
    return !touched.isEmpty();
  }

  private void merge(Pair pair) {
    MergeEvidence evidence = pair.evidence();
    pair.kept().absorb(pair.taken());
    merged.remove(pair.taken());
    pair.taken().headers().forEach(header -> byKey.put(header.key(), pair.kept()));
    if (pair.confidence() == Confidence.LIKELY) {
      pair.kept()
          .notes()
          .add(
              "%s and %s are merged (%s)."
                  .formatted(
                      named(evidence.first()), named(evidence.second()), evidence.reasons()));
    }
  }

  private void doubt(Pair pair) {
    MergedColumn column = pair.taken();
    if (column.notes().stream().filter(note -> note.startsWith(Proposal.CHECK)).count()
        >= MOST_DOUBTS) {
      return;
    }
    String why = pair.evidence().reasons();
    for (int sheet : column.sheets().stream().toArray()) {
      if (pair.kept().sheets().get(sheet)) {
        why = pair.evidence().reasons() + ", but " + sheets.get(sheet).place() + " has both";
      }
    }
    String own = named(column.main());
    column
        .notes()
        .add(
            Proposal.CHECK
                + "is %s the same as %s (%s)? If so, remove this column and add %s to the other's aliases."
                    .formatted(own, named(pair.kept().main()), why, own));
  }

  private static String named(ObservedHeader header) {
    return SafeText.quoted(header.text());
  }
}
