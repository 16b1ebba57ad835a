package io.sheetberg.cli;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sheetberg.query.QueryResult;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.terminal.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ways to print a query's result. */
enum ResultFormat {
  TABLE,
  CSV,
  JSON;

  /** A table is aligned in memory; the other formats stream. */
  private static final int MOST_TABLE_ROWS = 10_000;

  private static final String FORMULA_STARTS = "=+-@\t\r";

  /** In a class of its own, so that Jackson loads only when a result needs it. */
  private static final class Mapper {
    static final ObjectMapper JSON =
        JsonMapper.builder().enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN).build();
  }

  void print(QueryResult result, PrintWriter out) throws IOException {
    if (result.columns().isEmpty()) {
      return;
    }
    switch (this) {
      case TABLE -> table(result, out);
      case CSV -> csv(result, out);
      case JSON -> json(result, out);
    }
  }

  private static void table(QueryResult result, PrintWriter out) throws IOException {
    TextTable table = new TextTable(result.columns());
    List<@Nullable Object> row = result.next();
    for (int count = 0; row != null && count < MOST_TABLE_ROWS; count++, row = result.next()) {
      List<String> cells = new ArrayList<>();
      for (Object value : row) {
        cells.add(text(value));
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

  private static void csv(QueryResult result, PrintWriter out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(result.columns().stream().map(ResultFormat::inert).toList());
    for (List<@Nullable Object> row = result.next(); row != null; row = result.next()) {
      List<String> cells = new ArrayList<>();
      for (Object value : row) {
        cells.add(value instanceof String words ? inert(words) : text(value));
      }
      csv.writeRecord(cells);
    }
    csv.flush();
  }

  private static void json(QueryResult result, PrintWriter out) throws IOException {
    for (List<@Nullable Object> row = result.next(); row != null; row = result.next()) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (int column = 0; column < row.size(); column++) {
        object.put(result.columns().get(column), row.get(column));
      }
      out.println(Mapper.JSON.writeValueAsString(object));
    }
  }

  private static String text(@Nullable Object value) throws IOException {
    if (value instanceof List || value instanceof Map) {
      return Mapper.JSON.writeValueAsString(value);
    }
    return value instanceof BigDecimal number
        ? number.toPlainString()
        : Objects.toString(value, "");
  }

  /** Text that a spreadsheet will not run as a formula, nor a terminal as a command. */
  private static String inert(String text) {
    boolean isFormula = !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
    return (isFormula ? "'" : "") + TerminalText.safeLines(text);
  }
}
