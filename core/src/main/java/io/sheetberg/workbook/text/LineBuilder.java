package io.sheetberg.workbook.text;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Numbers a text file's records and collects their fields, whichever parser finds them. */
final class LineBuilder {
  private RowBuilder row = new RowBuilder();
  private int count;
  private int expectedFields;
  private int lastFields;

  LineBuilder(int expectedFields) {
    this.expectedFields = expectedFields;
  }

  void add(int column, String field) {
    if (!field.isEmpty()) {
      Limits.COLUMNS.check(column, count + 1, column);
      Limits.CELL_LENGTH.check(field.length(), count + 1, column);
      row.text(column, ForcedText.unwrap(field));
    }
  }

  /** Forgets the fields of a record that is to be parsed again. */
  void restart() {
    row = new RowBuilder();
  }

  TextLine build(int fields, long quoted, TextLine.Quoting quoting, @Nullable String source) {
    Limits.ROWS.check(++count);
    if (fields > 1) {
      // One malformed record must not change what is expected of the next.
      expectedFields = fields == lastFields || lastFields == 0 ? fields : expectedFields;
      lastFields = fields;
    }
    return new TextLine(row.build(count), fields, quoted, quoting, source);
  }

  boolean hasExpectation() {
    return expectedFields > 0;
  }

  /** Whether a record with so many fields is like those just before it, or is the first. */
  boolean isExpected(int fields) {
    return fields == expectedFields || fields == lastFields || expectedFields == 0;
  }
}
