package io.sheetberg.cli;

import io.sheetberg.query.QueryResult;
import io.sheetberg.query.ResultText;
import io.sheetberg.terminal.AlignedTable;
import io.sheetberg.terminal.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ways to print a query's result. */
enum ResultFormat {
  TABLE,
  CSV,
  JSON;

  /** A table is aligned in memory; the other formats stream. */
  private static final int MOST_TABLE_ROWS = 10_000;

  void print(QueryResult result, PrintWriter out) throws IOException {
    if (result.columns().isEmpty()) {
      return;
    }
    switch (this) {
      case TABLE -> table(result, out);
      case CSV -> ResultText.csv(result, out);
      case JSON -> json(result, out);
    }
  }

  private static void table(QueryResult result, PrintWriter out) {
    AlignedTable table = new AlignedTable(result.columns());
    List<@Nullable Object> row = result.next();
    for (int count = 0; row != null && count < MOST_TABLE_ROWS; count++, row = result.next()) {
      List<String> cells = new ArrayList<>();
      for (Object value : row) {
        cells.add(ResultText.of(value));
      }
      table.add(cells);
    }
    table.print(out);
    if (row != null) {
      out.println(
          "These are the first "
              + TerminalText.count(MOST_TABLE_ROWS, "row")
              + "; --format csv prints all.");
    }
  }

  private static void json(QueryResult result, PrintWriter out) {
    for (List<@Nullable Object> row = result.next(); row != null; row = result.next()) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (int column = 0; column < row.size(); column++) {
        object.put(result.columns().get(column), row.get(column));
      }
      out.println(ResultText.json(object));
    }
  }
}
