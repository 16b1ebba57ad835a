package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of the unit of a numeric column, in its cells, its header or the titles above.
 *
 * @param measure the column's name without words for units: {@code amount} for {@code amount_000}
 * @param period that of the first sheet that has the column in this unit
 * @param currency as {@code NumberText} spells it; null if none is stated
 * @param scale the power of ten, such as 3 for thousands; 0 if none is stated
 * @param largest the largest magnitude among its values
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ColumnUnit(
    @JsonProperty("measure") String measure,
    @JsonProperty("period") @Nullable String period,
    @JsonProperty("currency") @Nullable String currency,
    @JsonProperty("scale") int scale,
    @JsonProperty("percent") @Nullable Percent percent,
    @JsonProperty("largest") float largest) {

  /** Where a column shows that it holds percentages. */
  public enum Percent {
    /** Its cells have the sign, so 75% is stored as 0.75. */
    @JsonProperty("cells")
    IN_CELLS,
    /** Its cells are bare, so 75% may be 75 or 0.75. */
    @JsonProperty("header")
    IN_HEADER
  }
}
