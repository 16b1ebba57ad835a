package io.sheetberg.conform.plan;

import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.profile.ColumnId;
import io.sheetberg.conform.routing.SheetClaim;
import io.sheetberg.values.Period;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one sheet is read. A plan starts from the sheet's name and first rows, and is revised when a
 * pass over the whole sheet contradicts it.
 *
 * @param period the records' {@code source_period}
 * @param passedOver why the sheet gives no rows, or null
 * @param formats each column's type and conventions; a column without an entry is judged by its
 *     first values
 * @param conflicts by a table's index, the sheet's columns that repeat an earlier header with other
 *     data, each with the first difference
 * @param restartsLayout whether layout has to see the whole sheet before it places the first rows
 */
public record SheetPlan(
    String name,
    SheetClaim claim,
    @Nullable Period period,
    @Nullable String passedOver,
    Map<ColumnId, ColumnFormat> formats,
    Map<Integer, Map<Integer, String>> conflicts,
    boolean restartsLayout) {

  /** The plan before any pass. */
  public static SheetPlan of(String name, SheetClaim claim, @Nullable Period period) {
    return new SheetPlan(name, claim, period, claim.passedOver(), Map.of(), Map.of(), false);
  }

  public SheetPlan passOver(String reason) {
    return new SheetPlan(name, claim, period, reason, Map.of(), Map.of(), false);
  }

  public SheetPlan withColumns(
      Map<ColumnId, ColumnFormat> newFormats, Map<Integer, Map<Integer, String>> newConflicts) {
    return new SheetPlan(name, claim, period, passedOver, newFormats, newConflicts, restartsLayout);
  }

  public SheetPlan withLayoutRestart() {
    return new SheetPlan(name, claim, period, passedOver, formats, conflicts, true);
  }
}
