package io.sheetberg.query;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sheetberg.terminal.TerminalText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query's values as text, JSON and CSV. */
public final class ResultText {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  /** In a class of its own, so that Jackson loads only when a result needs it. */
  private static final class Mapper {
    static final ObjectMapper JSON =
        JsonMapper.builder().enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN).build();
  }

  private ResultText() {}

  /** Null is empty, and a list or map is JSON. */
  public static String of(@Nullable Object value) {
    if (value instanceof List || value instanceof Map) {
      return json(value);
    }
    return value instanceof BigDecimal number
        ? number.toPlainString()
        : Objects.toString(value, "");
  }

  public static String json(Object value) {
    try {
      return Mapper.JSON.writeValueAsString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the header and every row, and returns the number of rows. */
  public static long csv(QueryResult result, Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(result.columns().stream().map(ResultText::inert).toList());
    long rows = 0;
    for (List<@Nullable Object> row = result.next(); row != null; row = result.next(), rows++) {
      List<String> cells = new ArrayList<>();
      for (Object value : row) {
        cells.add(value instanceof String words ? inert(words) : of(value));
      }
      csv.writeRecord(cells);
    }
    csv.flush();
    return rows;
  }

  /** Text that a spreadsheet will not run as a formula, nor a terminal as a command. */
  private static String inert(String text) {
    boolean isFormula = !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
    return (isFormula ? "'" : "") + TerminalText.safeLines(text);
  }
}
