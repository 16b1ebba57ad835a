package io.sheetberg.draft;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The headings that are proposed as one column. No sheet has two of them. */
final class Strand {
  private final List<Heading> headings = new ArrayList<>();
  private final BitSet sheets = new BitSet();
  private final Values values = new Values();
  private final List<String> notes = new ArrayList<>();

  Strand(Heading heading) {
    headings.add(heading);
    sheets.or(heading.sheets());
    values.add(heading.values());
  }

  void absorb(Strand other) {
    headings.addAll(other.headings);
    sheets.or(other.sheets);
    values.add(other.values);
    notes.addAll(other.notes);
  }

  boolean meets(Strand other) {
    return sheets.intersects(other.sheets);
  }

  /** The heading of the most sheets; of equals, the latest. */
  Heading main() {
    return headings.stream()
        .max(
            Comparator.comparingInt((Heading heading) -> heading.sheets().cardinality())
                .thenComparingInt(heading -> heading.sheets().length()))
        .orElseThrow();
  }

  List<Heading> headings() {
    return headings;
  }

  BitSet sheets() {
    return sheets;
  }

  Values values() {
    return values;
  }

  /** What a person should know or check. */
  List<String> notes() {
    return notes;
  }
}
