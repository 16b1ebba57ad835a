package io.sheetberg.terminal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Rows of text in aligned columns, with numbers to the right. Cells are made safe here. */
public final class AlignedTable {
  private static final Pattern NUMBER = Pattern.compile("(-?[\\d,]+(\\.\\d+)?)?");

  private final List<List<String>> rows = new ArrayList<>();

  public AlignedTable(List<String> headings) {
    add(headings);
  }

  /** Adds a row, with one cell for each heading. */
  public void add(List<String> cells) {
    rows.add(cells.stream().map(TerminalText::safe).toList());
  }

  public void print(PrintWriter out) {
    int columns = rows.get(0).size();
    int[] widths = new int[columns];
    boolean[] textual = new boolean[columns];
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < columns; column++) {
        String cell = rows.get(row).get(column);
        widths[column] = Math.max(widths[column], width(cell));
        textual[column] |= row > 0 && !NUMBER.matcher(cell).matches();
      }
    }
    List<String> rule = new ArrayList<>();
    for (int width : widths) {
      rule.add("-".repeat(width));
    }
    out.println(line(rows.get(0), widths, textual));
    out.println(line(rule, widths, textual));
    rows.subList(1, rows.size()).forEach(row -> out.println(line(row, widths, textual)));
  }

  private static String line(List<String> cells, int[] widths, boolean[] textual) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - width(cell));
      line.append(textual[column] ? cell + padding : padding + cell).append("  ");
    }
    return line.toString().stripTrailing();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
