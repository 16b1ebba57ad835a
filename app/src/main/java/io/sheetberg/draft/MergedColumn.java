package io.sheetberg.draft;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The headings that are proposed as one column. No sheet has two of them. */
final class MergedColumn {
  private final List<ObservedHeader> headings = new ArrayList<>();
  private final BitSet sheets = new BitSet();
  private final ValueProfile values = new ValueProfile();
  private final List<String> notes = new ArrayList<>();

  MergedColumn(ObservedHeader heading) {
    headings.add(heading);
    sheets.or(heading.sheets());
    values.add(heading.values());
  }

  void absorb(MergedColumn other) {
    headings.addAll(other.headings);
    sheets.or(other.sheets);
    values.add(other.values);
    notes.addAll(other.notes);
  }

  boolean meets(MergedColumn other) {
    return sheets.intersects(other.sheets);
  }

  /** The heading of the most sheets; of equals, the latest. */
  ObservedHeader main() {
    return headings.stream()
        .max(
            Comparator.comparingInt((ObservedHeader heading) -> heading.sheets().cardinality())
                .thenComparingInt(heading -> heading.sheets().length()))
        .orElseThrow();
  }

  List<ObservedHeader> headings() {
    return headings;
  }

  BitSet sheets() {
    return sheets;
  }

  ValueProfile values() {
    return values;
  }

  /** What a person should know or check. */
  List<String> notes() {
    return notes;
  }
}
