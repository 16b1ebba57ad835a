package io.sheetberg.report;

import com.google.common.base.Ascii;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;

/** A sheet with its rows coloured by role. A run of one role shows its first and last rows. */
final class SheetPicture {
  private static final int ROWS_OF_A_RUN = 3;
  private static final int MOST_LINES = 48;
  private static final int MOST_COLUMNS = 12;
  private static final int WIDEST_CELL = 48;

  /** {@code leftOut} counts the rows above it that are not drawn. */
  private record DrawnRow(Row row, SheetRoles.Role role, long leftOut) {}

  private final SheetRoles roles;
  private final List<DrawnRow> lines = new ArrayList<>();
  private int run;

  SheetPicture(Sheet sheet, SheetRoles roles) {
    this.roles = roles;
    sheet.read(this::add);
  }

  void draw(Element parent) {
    List<Integer> columns =
        lines.stream()
            .flatMap(line -> IntStream.range(0, line.row().size()).mapToObj(line.row()::column))
            .distinct()
            .sorted()
            .limit(MOST_COLUMNS)
            .toList();
    List<String> headers = new ArrayList<>(List.of("", "role"));
    columns.forEach(column -> headers.add(Addresses.letters(column)));
    Element body = Html.table(parent, "sheet", headers);
    for (DrawnRow line : lines) {
      if (line.leftOut() > 0) {
        Html.add(Html.row(body, ""), "td", "gap", TerminalText.count(line.leftOut(), "more row"))
            .attr("colspan", String.valueOf(columns.size() + 1));
      }
      Element row = Html.row(body, String.valueOf(line.row().rowNumber()));
      Html.hint(row.addClass(line.role().name()), line.role().reason());
      Html.add(row, "td", "role", line.role().name().replace('_', ' '));
      cells(row, line.row(), columns);
    }
  }

  /** A row beyond the limits replaces the last one drawn, so that the end of a run always shows. */
  private void add(Row row) {
    SheetRoles.Role role = roles.of(row.rowNumber());
    int last = lines.size() - 1;
    run = last >= 0 && lines.get(last).role().name().equals(role.name()) ? run + 1 : 1;
    boolean isFull = run > ROWS_OF_A_RUN || lines.size() == MOST_LINES;
    lines.add(new DrawnRow(row, role, isFull ? lines.remove(last).leftOut() + 1 : 0));
  }

  private void cells(Element line, Row row, List<Integer> columns) {
    if (row.size() == 1 && row.column(0) == columns.get(0)) {
      cell(line, row, row.column(0), 3 * WIDEST_CELL)
          .attr("colspan", String.valueOf(columns.size()));
    } else {
      columns.forEach(column -> cell(line, row, column, WIDEST_CELL));
    }
  }

  private Element cell(Element line, Row row, int column, int width) {
    int cell = row.indexOf(column);
    String text = cell < 0 ? "" : Ascii.truncate(row.asText(cell), width, "...");
    boolean isNumber = cell >= 0 && row.type(cell) == CellType.NUMBER;
    boolean isBad = roles.isBad(Addresses.cell(row.rowNumber(), column));
    return Html.add(line, "td", isBad ? "wrong" : isNumber ? "figure" : "", text);
  }
}
