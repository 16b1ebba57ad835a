package io.sheetberg.draft.matrix;

import io.sheetberg.draft.Draft;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.support.SetupException;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.formats.Workbooks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The column matrix: how its tabs are laid out, and the contracts that a filled one gives. */
public final class Matrix {
  static final String INSTRUCTIONS =
      "Fill in the yellow cells; an empty one keeps the proposal. Rows with the same field name"
          + " become one column. Under each period is the number of values.";
  static final String TABLE = "table";
  static final String COUNT = "Count of columns";
  static final String YES = "yes";
  static final String NO = "no";
  static final List<String> HEADERS =
      List.of(
          "Header",
          "Required",
          "Final field name",
          "Data type",
          "Proposed name",
          "Proposed type",
          "Proposed required",
          "Also matches",
          "Notes",
          "Examples",
          "Sheets",
          "Sensitive",
          "References",
          "Filled by",
          "Filled from");
  static final List<Integer> WIDTHS =
      List.of(32, 10, 24, 14, 24, 14, 17, 13, 30, 36, 8, 11, 20, 11, 30);

  // Places in HEADERS.
  static final int HEADER = 0;
  static final int REQUIRED = 1;
  static final int NAME = 2;
  static final int TYPE = 3;
  static final int PROPOSED_NAME = 4;
  static final int PROPOSED_TYPE = 5;
  static final int PROPOSED_REQUIRED = 6;
  static final int ALSO_MATCHES = 7;
  static final int SENSITIVE = 11;
  static final int REFERENCES = 12;
  static final int FILLED_BY = 13;
  static final int FILLED_FROM = 14;

  /** The keys that fill a column from elsewhere than under a header. */
  static final List<String> SOURCES =
      List.of("label", "in_path", "in_sheet", "in_title", "cell", "compute");

  /** The settings of a table that have a row even if none is proposed. */
  static final List<String> OFFERED = List.of("key", "mode", "history", Proposal.EXPECT);

  private Matrix() {}

  /** Writes the matrix of a draft, for a person to fill in. */
  public static void write(Draft draft, Path file) {
    MatrixWriter.write(draft.contracts().stream().map(Draft.TriedContract::table).toList(), file);
  }

  /**
   * The YAML of a filled matrix.
   *
   * @param shownName the file as the user named it
   * @throws SetupException with every mistake and its cell
   */
  public static String contracts(Path file, String shownName, @Nullable Locale locale) {
    List<Proposal> proposals = new ArrayList<>();
    List<String> mistakes = new ArrayList<>();
    Set<String> tables = new HashSet<>();
    try (Workbook workbook = Workbooks.open(file, ReadOptions.DEFAULT)) {
      for (Sheet sheet : workbook.sheets()) {
        MatrixTab tab =
            new MatrixTab(mistake -> mistakes.add(shownName + ", " + sheet.name() + "!" + mistake));
        sheet.read(tab::add);
        tab.proposal(tables).ifPresent(proposals::add);
      }
    } catch (UnreadableFileException e) {
      throw new SetupException("Cannot read " + shownName + ". " + e.getMessage());
    }
    if (!mistakes.isEmpty()) {
      throw new SetupException(String.join("\n", mistakes));
    }
    if (proposals.isEmpty()) {
      throw new SetupException(
          shownName + " has no tab of a column matrix. Write one with `sheetberg draft --matrix`.");
    }
    // What is left to find lies between tabs, such as two tables that claim the same sheets.
    ContractsYaml.config(locale, proposals);
    return ContractsYaml.write(List.of("Contracts from " + shownName + "."), locale, proposals);
  }
}
