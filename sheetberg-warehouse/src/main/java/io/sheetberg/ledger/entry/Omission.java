package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.ledger.digest.SheetKey;
import java.util.List;

/**
 * The records of a sheet that are skipped, because other files have the same ones.
 *
 * @param dateColumn the column that {@code days} refers to; empty if the whole sheet is skipped
 * @param days in ascending order, as {@code DayDigests} counts them
 * @param invalid the hashes of the invalid records that are skipped too
 * @param foundIn the files that have the records
 */
public record Omission(
    @JsonProperty("sheet") SheetKey sheet,
    @JsonProperty("dateColumn") String dateColumn,
    @JsonProperty("days") ImmutableLongArray days,
    @JsonProperty("invalid") ImmutableLongArray invalid,
    @JsonProperty("foundIn") List<String> foundIn) {

  public boolean coversWholeSheet() {
    return dateColumn.isEmpty();
  }

  /** Whether both leave the same rows in the tables, whichever files they rest on. */
  public boolean skipsTheSameAs(Omission other) {
    return sheet.equals(other.sheet)
        && dateColumn.equals(other.dateColumn)
        && days.equals(other.days)
        && invalid.equals(other.invalid);
  }
}
