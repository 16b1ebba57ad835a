package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.conform.result.Target;
import org.jspecify.annotations.Nullable;

/** Names the records that one sheet of a file gives one table for one period. */
public record SheetKey(
    @JsonProperty("sheet") String sheet,
    @JsonProperty("table") String table,
    @JsonProperty("period") @Nullable String period) {

  public static SheetKey of(String sheet, Target target) {
    return new SheetKey(sheet, target.table(), target.period());
  }
}
