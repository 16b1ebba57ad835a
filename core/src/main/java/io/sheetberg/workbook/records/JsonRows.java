package io.sheetberg.workbook.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A pass over the records that makes their rows. */
final class JsonRows implements JsonRecords.Visitor {
  /** A record needs a column that the fields as scanned do not have. */
  static final class UnknownField extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final JsonField root;
  private final Consumer<Row> rows;
  private final RowBuilder row = new RowBuilder();

  /** For each field, the last record that gave it a value. */
  private final int[] lastRecords;

  private int records;
  private @Nullable String repeatedName;
  private boolean lacksColumn;

  JsonRows(JsonFieldScan.FieldTree fields, Consumer<Row> rows) {
    this.root = fields.root();
    this.rows = rows;
    this.lastRecords = new int[fields.count()];
  }

  @Override
  public void read(JsonParser parser) throws IOException {
    records++;
    row.clear();
    repeatedName = null;
    lacksColumn = false;
    readObject(parser, root);
  }

  private void readObject(JsonParser parser, JsonField parent) throws IOException {
    for (JsonField field = nextField(parser, parent, parent.firstChild());
        field != null;
        field = nextField(parser, parent, field.next())) {
      JsonToken token = JsonRecords.next(parser);
      if (token == JsonToken.START_OBJECT) {
        readObject(parser, field);
      } else if (field.column() == 0) {
        lacksColumn |= token != JsonToken.VALUE_NULL || !field.hasNull();
        parser.skipChildren();
      } else if (token != JsonToken.VALUE_NULL) {
        if (lastRecords[field.id()] == records) {
          repeatedName = field.name().getValue();
        }
        lastRecords[field.id()] = records;
        readValue(parser, token, field.column());
      }
    }
  }

  /** Null at the object's end. Records mostly keep one order, and matching a name is quickest. */
  private static @Nullable JsonField nextField(
      JsonParser parser, JsonField parent, @Nullable JsonField expected) throws IOException {
    if (expected == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(expected.name())) {
      return expected;
    }
    if (!parser.hasToken(JsonToken.FIELD_NAME)) {
      return null;
    }
    JsonField field = parent.child(parser.currentName());
    if (field == null) {
      throw new UnknownField();
    }
    return field;
  }

  private void readString(JsonParser parser, int column) throws IOException {
    char[] buffer = parser.getTextCharacters();
    int offset = parser.getTextOffset();
    int length = parser.getTextLength();
    if (length > 0 && !row.tryPlain(column, buffer, offset, length)) {
      row.text(column, parser.getText());
    }
  }

  private void readValue(JsonParser parser, JsonToken token, int column) throws IOException {
    if (token == JsonToken.VALUE_STRING) {
      readString(parser, column);
    } else if (token.isNumeric()) {
      readNumber(parser, column);
    } else if (token.isBoolean()) {
      add(column, CellType.BOOLEAN, token == JsonToken.VALUE_TRUE ? 1 : 0, null);
    } else {
      row.text(column, JsonText.copy(parser));
    }
  }

  private void readNumber(JsonParser parser, int column) throws IOException {
    boolean isLong = parser.getTextLength() > Numbers.SAFE_DIGITS;
    if (parser.isNaN()) {
      add(column, CellType.ERROR, 0, Numbers.error(parser.getDoubleValue()));
      return;
    }
    double value = parser.getDoubleValue();
    if (Double.isFinite(value)) {
      String exact = isLong ? Numbers.exact(parser.getDecimalValue(), value) : null;
      add(column, CellType.NUMBER, value, exact);
    } else {
      row.text(column, parser.getText());
    }
  }

  private void add(int column, CellType type, double number, @Nullable String text) {
    row.add(column, type, number, text, CellStyle.PLAIN, Formula.NONE);
  }

  @Override
  public void accept(int number) {
    if (lacksColumn) {
      throw new UnknownField();
    }
    Row built = row.build(number);
    if (repeatedName != null) {
      String fault = "The record has two values for \"" + repeatedName + "\". Keep one.";
      rows.accept(RowBuilder.malformed(number, values(built), fault));
    } else if (built.size() > 0) {
      rows.accept(built);
    }
  }

  @Override
  public void reject(int number, String source, String fault) {
    rows.accept(RowBuilder.malformed(number, source, fault));
  }

  /** A stream cannot be read back, so the values stand in for the record's text. */
  private static String values(Row row) {
    StringJoiner values = new StringJoiner(", ", "{", "}");
    for (int cell = 0; cell < row.size(); cell++) {
      values.add(row.asText(cell));
    }
    return values.toString();
  }
}
