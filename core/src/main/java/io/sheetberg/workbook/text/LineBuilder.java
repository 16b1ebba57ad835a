package io.sheetberg.workbook.text;

import com.google.common.base.Splitter;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.RowBuilder;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers a text file's records and collects their fields, whichever parser finds them. */
final class LineBuilder {
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

  private final RowBuilder row = new RowBuilder();
  private int count;
  private int expectedFields;
  private int lastFields;
  private @Nullable TextLine last;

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

  /** Adds a field, which is not empty, if it is a plain value, and says so. */
  boolean tryPlain(int column, char[] buffer, int offset, int length) {
    Limits.COLUMNS.check(column, count + 1, column);
    return row.tryPlain(column, buffer, offset, length);
  }

  /** Forgets the fields of a record that is to be parsed again. */
  void restart() {
    row.clear();
  }

  TextLine build(int fields, long quoted, TextLine.Quoting quoting, @Nullable String source) {
    Limits.ROWS.check(++count);
    if (fields > 1) {
      // One malformed record must not change what is expected of the next.
      expectedFields = fields == lastFields || lastFields == 0 ? fields : expectedFields;
      lastFields = fields;
    }
    last = new TextLine(row.build(count), fields, quoted, quoting, source);
    return last;
  }

  boolean hasExpectation() {
    return expectedFields > 0;
  }

  /** Whether a record with so many fields is like those just before it, or is the first. */
  boolean isExpected(int fields) {
    return fields == expectedFields || fields == lastFields || expectedFields == 0;
  }

  /**
   * Whether a quoted field has swallowed records, as when a stray quote opens it and another
   * happens to close it on a later line.
   */
  boolean holdsRecords(int column, String field, char separator) {
    List<String> parts = Splitter.on(LINE_BREAK).splitToList(field);
    if (parts.size() < 2 || !hasExpectation() || field.contains(separator + " ")) {
      return false;
    }
    Splitter fields = Splitter.on(separator);
    if (parts.size() == 2) {
      return endsAndStartsRecords(
          column, fields.splitToList(parts.get(0)), fields.splitToList(parts.get(1)));
    }
    return parts.subList(1, parts.size() - 1).stream()
        .allMatch(part -> isExpected(fields.splitToList(part).size()));
  }

  /** With no whole line between the quotes, the fields must be like those of the record before. */
  private boolean endsAndStartsRecords(int column, List<String> end, List<String> start) {
    TextLine before = last;
    if (before == null
        || expectedFields < 3
        || start.size() != column
        || !isExpected(column - 1 + end.size())) {
      return false;
    }
    boolean hasTyped = false;
    for (int other = 1; other < column + end.size(); other++) {
      FieldKind kind =
          FieldKind.of(other < column ? start.get(other - 1) : end.get(other - column));
      FieldKind above = before.kind(other);
      if (other != column && kind != FieldKind.EMPTY && above != FieldKind.EMPTY) {
        if (kind.isTyped() != above.isTyped()) {
          return false;
        }
        hasTyped |= kind.isTyped();
      }
    }
    return hasTyped;
  }
}
