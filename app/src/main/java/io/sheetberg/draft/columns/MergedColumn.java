package io.sheetberg.draft.columns;

import io.sheetberg.draft.survey.ValueProfile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The headers that are proposed as one column. No sheet has two of them. */
public final class MergedColumn {
  private final List<ObservedHeader> headers = new ArrayList<>();
  private final BitSet sheets = new BitSet();
  private final ValueProfile values = new ValueProfile();
  private final List<String> notes = new ArrayList<>();

  MergedColumn(ObservedHeader header) {
    headers.add(header);
    sheets.or(header.sheets());
    values.add(header.values());
  }

  void absorb(MergedColumn other) {
    headers.addAll(other.headers);
    sheets.or(other.sheets);
    values.add(other.values);
    notes.addAll(other.notes);
  }

  boolean sharesASheetWith(MergedColumn other) {
    return sheets.intersects(other.sheets);
  }

  /** The header of the most sheets; of equals, the latest. */
  ObservedHeader main() {
    return headers.stream()
        .max(
            Comparator.comparingInt((ObservedHeader header) -> header.sheets().cardinality())
                .thenComparingInt(header -> header.sheets().length()))
        .orElseThrow();
  }

  public List<ObservedHeader> headers() {
    return headers;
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
