package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a scan handed over, as a listener keeps it. */
final class Found implements LayoutListener {
  private final Map<Integer, String> roles = new TreeMap<>();
  final Map<Integer, String> reasons = new TreeMap<>();
  final Map<Integer, String> sections = new TreeMap<>();
  final List<String> records = new ArrayList<>();
  SheetLayout layout = SheetLayout.passedOver("not yet read");
  int restarts;

  static Found in(Sheet sheet) {
    return in(sheet, LayoutHints.NONE);
  }

  static Found in(Sheet sheet, LayoutHints hints) {
    return by(SheetScan.of(sheet, hints));
  }

  static Found by(SheetScan scan) {
    Found found = new Found();
    found.layout = scan.run(found);
    return found;
  }

  /** Checks the rows' roles, in the sheet as it is and as a CSV. See {@link #roles}. */
  static Found assertRoles(String expected, String sheet) {
    Found found = in(Grid.of(sheet));
    assertThat(found.roles()).isEqualTo(expected);
    assertThat(in(Grid.of(sheet).asText()).roles()).as("as text").isEqualTo(expected);
    assertThat(found.layout.doubt()).isNull();
    return found;
  }

  /**
   * A letter for each part of each non-empty row: H header, . record, T total, S section, R
   * repeated header, t title, n note.
   */
  String roles() {
    return String.join("", roles.values());
  }

  TableLayout table() {
    assertThat(layout.tables()).hasSize(1);
    return layout.tables().get(0);
  }

  List<String> headers() {
    return table().head().columns().stream()
        .map(column -> String.join("/", column.levels()))
        .toList();
  }

  @Override
  public void restart() {
    restarts++;
    roles.clear();
    reasons.clear();
    sections.clear();
    records.clear();
  }

  @Override
  public void table(TableHead table) {
    table.headerRows().forEach(row -> roles.merge(row, "H", String::concat));
  }

  @Override
  public void record(TableHead table, Row row, List<String> path) {
    roles.merge(row.rowNumber(), ".", String::concat);
    records.add(
        table.columns().stream()
            .map(column -> row.indexOf(column.number()))
            .map(cell -> cell < 0 ? "" : row.asText(cell))
            .collect(Collectors.joining("|")));
    List<Integer> columns = table.columns().stream().map(TableHead.Column::number).toList();
    if (!IntStream.range(0, row.size()).map(row::column).allMatch(columns::contains)) {
      throw new AssertionError("Row " + row.rowNumber() + " has a cell outside " + columns);
    }
    if (!path.isEmpty()) {
      sections.put(
          row.rowNumber(),
          table.sectionLevels() >= path.size() ? String.join(" > ", path) : "unannounced");
    }
  }

  @Override
  public void skipped(Row row, SkipKind kind, String reason) {
    String letter =
        switch (kind) {
          case TITLE -> "t";
          case NOTE -> "n";
          case TOTAL -> "T";
          case SECTION -> "S";
          case REPEATED_HEADER -> "R";
        };
    roles.merge(row.rowNumber(), letter, String::concat);
    reasons.put(row.rowNumber(), reason);
  }
}
