package io.sheetberg.inspect;

import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.inspect.SheetPreview.RoleRun;
import io.sheetberg.inspect.SheetPreview.SeenRow;
import io.sheetberg.layout.TableHead;
import io.sheetberg.terminal.AlignedTable;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Row;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A sheet as a grid, with each row's role on its left and the reason on its right. */
final class SheetGrid {
  static final int MOST_COLUMNS = 8;
  private static final int WIDEST_CELL = 20;

  /** {@code order} is the row's number, or the number of the row above an elision. */
  private record GridLine(
      int order, String rows, String role, Map<Integer, String> cells, String why) {}

  private final List<GridLine> lines = new ArrayList<>();

  SheetGrid(SheetPreview sheet) {
    sheet.tables().stream().map(TableOutline::layout).forEach(table -> addHeader(table.head()));
    sheet.runs().forEach(this::add);
  }

  static String clip(String text) {
    return text.codePointCount(0, text.length()) <= WIDEST_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, WIDEST_CELL - 3)) + "...";
  }

  void print(PrintWriter out) {
    List<Integer> used =
        lines.stream().flatMap(line -> line.cells().keySet().stream()).distinct().sorted().toList();
    List<Integer> columns = used.subList(0, Math.min(used.size(), MOST_COLUMNS));
    AlignedTable grid =
        new AlignedTable(cells("row", "role", columns.stream().map(Addresses::letters), "why"));
    lines.sort(Comparator.comparingInt(GridLine::order));
    for (GridLine line : lines) {
      Stream<String> texts = columns.stream().map(at -> clip(line.cells().getOrDefault(at, "")));
      grid.add(cells(line.rows(), line.role(), texts, line.why()));
    }
    grid.print(out);
    if (used.size() > columns.size()) {
      out.println(TerminalText.count(used.size() - columns.size(), "more column") + " not drawn.");
    }
  }

  private static List<String> cells(String rows, String role, Stream<String> texts, String why) {
    return Stream.concat(Stream.concat(Stream.of(rows, role), texts), Stream.of(why)).toList();
  }

  private void addHeader(TableHead head) {
    List<Integer> rows = head.headerRows();
    if (!rows.isEmpty()) {
      Map<Integer, String> cells = new HashMap<>();
      head.columns()
          .forEach(column -> cells.put(column.number(), String.join(" ", column.levels())));
      int first = rows.get(0);
      String span = first + (rows.size() > 1 ? "-" + rows.get(rows.size() - 1) : "");
      lines.add(new GridLine(first, first == 0 ? "" : span, "header", cells, ""));
    }
  }

  private void add(RoleRun run) {
    for (int at = 0; at < run.rows.size(); at++) {
      SeenRow seen = run.rows.get(at);
      Row row = seen.row();
      if (run.elided > 0 && at == run.rows.size() - 1) {
        int above = run.rows.get(at - 1).row().rowNumber();
        lines.add(
            new GridLine(
                above, "...", run.role, Map.of(), TerminalText.count(run.elided, "more row")));
      }
      Map<Integer, String> cells = new HashMap<>();
      for (int cell = 0; cell < row.size(); cell++) {
        cells.put(row.column(cell), row.asText(cell));
      }
      lines.add(
          new GridLine(
              row.rowNumber(), String.valueOf(row.rowNumber()), run.role, cells, seen.reason()));
    }
  }
}
