package io.sheetberg.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.SumNode;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Writes layout's model of a sheet: the rows' roles, the labelled values and each table's trees.
 */
record SheetModelJson(JsonGenerator json) {
  /** Rows that follow one another in one role, for one reason. */
  record RowRoles(int first, int last, String role, String reason) {}

  void writeSheet(SheetPreview sheet) throws IOException {
    List<RowRoles> roles = new ArrayList<>(sheet.roles());
    sheet.tables().stream()
        .flatMap(table -> table.layout().head().headerRows().stream())
        .forEach(row -> roles.add(new RowRoles(row, row, "header", "")));
    roles.sort(Comparator.comparingInt(RowRoles::first));
    json.writeArrayFieldStart("rows");
    for (RowRoles rows : roles) {
      json.writeStartObject();
      json.writeNumberField("first", rows.first());
      json.writeNumberField("last", rows.last());
      json.writeStringField("role", rows.role());
      if (!rows.reason().isEmpty()) {
        json.writeStringField("reason", rows.reason());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("labelled_values");
    for (LabelledValue value : sheet.labelledValues()) {
      json.writeStartObject();
      json.writeStringField("label", value.label());
      json.writeStringField("value", value.text());
      json.writeNumberField("row", value.row().rowNumber());
      json.writeNumberField("col", value.row().column(value.cell()));
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  void writeTrees(TableLayout table, TableLayout.Block block) throws IOException {
    json.writeFieldName("header_tree");
    headers(table.head(), table.head().columns(), 0);
    json.writeArrayFieldStart("row_tree");
    for (SumNode total : table.rowSums(block)) {
      json.writeStartObject();
      json.writeNumberField("row", total.at());
      json.writeArrayFieldStart("adds_up");
      for (SumNode.Run run : total.terms()) {
        json.writeArray(new int[] {run.first(), run.last()}, 0, 2);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Neighbours with the same text at a level are the children of one node. */
  private void headers(TableHead head, List<TableHead.Column> columns, int level)
      throws IOException {
    json.writeStartArray();
    int end = 0;
    while (end < columns.size()) {
      int start = end++;
      TableHead.Column column = columns.get(start);
      List<String> levels = column.levels();
      json.writeStartObject();
      json.writeStringField("text", level < levels.size() ? levels.get(level) : "");
      if (level + 1 < levels.size()) {
        while (end < columns.size() && isUnder(columns.get(end), level, levels.get(level))) {
          end++;
        }
        json.writeFieldName("children");
        headers(head, columns.subList(start, end), level + 1);
      } else {
        json.writeNumberField("col", column.number());
        int[] terms = head.addsUp(column).stream().mapToInt(term -> term).toArray();
        if (terms.length > 0) {
          json.writeFieldName("adds_up");
          json.writeArray(terms, 0, terms.length);
        }
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static boolean isUnder(TableHead.Column column, int level, String text) {
    return level + 1 < column.levels().size() && column.levels().get(level).equals(text);
  }
}
