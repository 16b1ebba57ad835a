package io.sheetberg.draft;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The contracts proposed for a landing area, and what came of trying them on its files.
 *
 * @param files how many files were read
 * @param locale that of the present configuration, which the contracts were tried under
 * @param unclaimedSheets sheets that lack headers, or that no setting tells from other sheets
 * @param sheetsWithSeveralTables sheets of which a contract takes only the largest table
 * @param problems the files that would fail or be held under the contracts
 */
public record Draft(
    int files,
    @Nullable Locale locale,
    List<TriedContract> contracts,
    List<String> unclaimedSheets,
    List<String> sheetsWithSeveralTables,
    List<String> filesWithoutTable,
    List<FileProblem> problems) {

  /**
   * A proposed contract, with the records that it gave in a dry run.
   *
   * @param firstError why the first invalid record is invalid, and in which file
   */
  public record TriedContract(
      DraftedTable table, int files, long valid, long invalid, @Nullable FileProblem firstError) {
    public String name() {
      return table.proposal().table();
    }
  }

  /** Something wrong in a file. */
  public record FileProblem(String path, String message) {}
}
