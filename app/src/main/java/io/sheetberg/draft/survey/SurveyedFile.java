package io.sheetberg.draft.survey;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What reading one file showed.
 *
 * @param problem why it cannot be read or would be held
 * @param sheets for each sheet that has a table, its tables with the largest first
 * @param tables for each table on a sheet, where it would go
 */
public record SurveyedFile(
    String path,
    @Nullable String problem,
    List<List<ObservedTable>> sheets,
    List<TableCounts> tables) {

  /** The records that one table on a sheet would give. */
  public record TableCounts(
      String table,
      String sheet,
      long valid,
      long invalid,
      @Nullable String firstError,
      Set<String> rejectingColumns) {}
}
