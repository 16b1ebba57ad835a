package io.sheetberg.inspect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The lines of JSON about one file. */
public final class InspectJson {
  // Plain ASCII: no terminal acts on it, and no tool takes U+2028 for the end of a line.
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  @FunctionalInterface
  private interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private final String file;
  private final PrintWriter out;

  public InspectJson(String file, PrintWriter out) {
    this.file = file;
    this.out = out;
  }

  public void error(String reason) {
    line(json -> json.writeStringField("error", reason));
  }

  /** Prints a line for each cell of a row. */
  public void cells(String sheet, Row row) {
    for (int at = 0; at < row.size(); at++) {
      int cell = at;
      line(json -> cell(json, sheet, row, cell));
    }
  }

  public void tables(Inspection inspection) {
    line(
        json -> {
          json.writeArrayFieldStart("sheets");
          for (InspectedSheet sheet : inspection.sheets()) {
            sheet(json, sheet);
          }
          json.writeEndArray();
          if (inspection.result().held() != null) {
            json.writeStringField("held", inspection.result().held());
          }
        });
  }

  private void line(Fields fields) {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeStringField("file", file);
      fields.write(json);
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void cell(JsonGenerator json, String sheet, Row row, int cell) throws IOException {
    CellType type = row.type(cell);
    json.writeStringField("sheet", sheet);
    json.writeNumberField("row", row.rowNumber());
    json.writeNumberField("col", row.column(cell));
    json.writeStringField(
        "type", type == CellType.UNSAVED ? "error" : type.name().toLowerCase(Locale.ROOT));
    json.writeFieldName("value");
    if (type == CellType.BOOLEAN) {
      json.writeBoolean(row.number(cell) != 0);
    } else if (type == CellType.NUMBER && Double.isFinite(row.number(cell))) {
      json.writeNumber(new BigDecimal(row.asText(cell)));
    } else {
      json.writeString((type == CellType.UNSAVED ? "=" : "") + row.asText(cell));
    }
  }

  private static void sheet(JsonGenerator json, InspectedSheet sheet) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", sheet.preview().name());
    json.writeArrayFieldStart("tables");
    for (TableOutline table : sheet.preview().tables()) {
      for (TableLayout.Block block : table.layout().blocks()) {
        table(json, table, block);
      }
    }
    json.writeEndArray();
    if (!sheet.preview().tables().isEmpty()) {
      new SheetModelJson(json).writeSheet(sheet.preview());
    }
    if (sheet.reason() != null) {
      json.writeStringField("reason", sheet.reason());
    }
    json.writeEndObject();
  }

  private static void table(JsonGenerator json, TableOutline table, TableLayout.Block block)
      throws IOException {
    TableLayout layout = table.layout();
    json.writeStartObject();
    json.writeStringField("table", Objects.requireNonNull(table.result().target()).table());
    rows(json, "header_rows", block.headerRows());
    json.writeNumberField("first_data_row", block.firstDataRow());
    json.writeNumberField("last_data_row", block.lastDataRow());
    json.writeNumberField("first_col", layout.firstColumn());
    json.writeNumberField("last_col", layout.lastColumn());
    rows(json, "total_rows", block.totalRows());
    json.writeNumberField("data_rows", block.dataRows());
    new SheetModelJson(json).writeTrees(layout, block);
    json.writeArrayFieldStart("columns");
    for (TableOutline.Heading column : table.columns()) {
      json.writeStartObject();
      json.writeStringField("name", column.name());
      json.writeStringField("header", column.header());
      json.writeStringField("type", Objects.toString(column.type(), null));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void rows(JsonGenerator json, String name, List<Integer> rows) throws IOException {
    json.writeFieldName(name);
    json.writeArray(rows.stream().mapToInt(row -> row).toArray(), 0, rows.size());
  }
}
