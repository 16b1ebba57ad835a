package io.sheetberg.workbook.text;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the line that says how many fields a table has. Layout finds the real headers later; this
 * only has to tell a new table from a record with a separator too many or too few.
 */
final class TableStarts {
  private static final int LINES_COMPARED = 20;
  private static final Pattern YEAR = Pattern.compile("\\s*(?:19|20)\\d\\d\\s*");
  private static final ImmutableList<Pattern> AFTER_COMMA =
      ImmutableList.of(Pattern.compile("\\d\\d"), Pattern.compile("\\d{3}\\.\\d\\d"));

  private TableStarts() {}

  /** The commonest number of fields above one, and the earliest of equals; or 0. */
  static int usualFields(List<TextLine> lines) {
    Multiset<Integer> counts = LinkedHashMultiset.create();
    lines.stream().map(TextLine::fields).filter(fields -> fields > 1).forEach(counts::add);
    return counts.entrySet().stream()
        .max(Comparator.comparingInt(Multiset.Entry::getCount))
        .map(Multiset.Entry::getElement)
        .orElse(0);
  }

  /** Whether a table of another width starts here, directly under the line before. */
  static boolean startsTable(List<TextLine> lines, int at, int fieldsBefore) {
    TextLine line = lines.get(at);
    if (line.fields() == fieldsBefore || line.row().size() < 2 || !hasOnlyLabels(line)) {
      return false;
    }
    List<TextLine> below = below(lines, at);
    return usualFields(below) == line.fields()
        && below.stream().noneMatch(next -> next.fields() == fieldsBefore && fieldsBefore > 1)
        && labelsTypedColumn(line, below);
  }

  /** Whether a line with the usual number of fields is a header, and not the first record. */
  static boolean isHeader(List<TextLine> lines, int at) {
    TextLine line = lines.get(at);
    List<TextLine> below = below(lines, at);
    if (!hasOnlyLabels(line) || (line.spacedFields() > 0 && !line.isProse())) {
      return false;
    }
    return labelsTypedColumn(line, below)
        || columns(line).noneMatch(column -> line.kind(column).isTyped());
  }

  /** The header above a first record that has another number of fields, or -1. */
  static int above(List<TextLine> lines, int firstRecord) {
    TextLine record = lines.get(firstRecord);
    for (int at = firstRecord - 1; at >= 0; at--) {
      TextLine line = lines.get(at);
      if (line.row().size() > 1 && hasOnlyLabels(line)) {
        boolean isTitle =
            line.fields() * 2 < record.fields() || (line.isProse() && !record.isProse());
        return isTitle ? -1 : at;
      }
    }
    return -1;
  }

  /**
   * Whether the records start with row names that the header leaves out, as R's {@code write.table}
   * writes them: names in quotes, and numbers without.
   */
  static boolean lacksRowNames(TextLine header, List<TextLine> records, char separator) {
    int fields = header.fields() + 1;
    boolean areNamed =
        columns(header).allMatch(header::isQuoted)
            && records.stream()
                .allMatch(
                    line ->
                        line.isQuoted(1) && line.row().indexOf(1) == 0 && line.fields() == fields)
            && records.stream().anyMatch(line -> line.lastFilled() == fields)
            && records.stream().map(line -> line.row().text(0)).distinct().count()
                == records.size();
    if (!areNamed) {
      return false;
    }
    int[] numeric =
        columns(header)
            .map(column -> column + 1)
            .filter(column -> LineShape.kindOf(records, column).isNumber())
            .toArray();
    boolean areNumbered = LineShape.kindOf(records, 1) == FieldKind.INTEGER;
    return IntStream.of(numeric).noneMatch(records.get(0)::isQuoted)
        && (areNumbered
            || (numeric.length > 0 && (separator != ',' || !mayBeCutNumbers(numeric, records))));
  }

  /** Whether two neighbouring columns may be one of numbers with a comma, such as 1,50. */
  private static boolean mayBeCutNumbers(int[] numeric, List<TextLine> records) {
    return IntStream.of(numeric)
        .filter(column -> LineShape.kindOf(records, column - 1) == FieldKind.INTEGER)
        .anyMatch(
            column ->
                AFTER_COMMA.stream()
                    .anyMatch(
                        digits ->
                            records.stream()
                                .allMatch(line -> digits.matcher(line.field(column)).matches())));
  }

  /** The header, with a name for the column of row names before its own. */
  static TextLine withRowNames(TextLine header) {
    Row row = header.row();
    RowBuilder named = new RowBuilder().text(1, "Row name");
    for (int cell = 0; cell < row.size(); cell++) {
      named.copy(row.column(cell) + 1, row, cell);
    }
    return new TextLine(
        named.build(row.rowNumber()), header.fields() + 1, 0, header.quoting(), null);
  }

  /** Words, years and dates can head a column; other numbers seldom do. */
  private static boolean hasOnlyLabels(TextLine line) {
    Row row = line.row();
    for (int cell = 0; cell < row.size(); cell++) {
      if (FieldKind.of(row.text(cell)).isNumber() && !YEAR.matcher(row.text(cell)).matches()) {
        return false;
      }
    }
    return true;
  }

  /** Whether one of the line's fields is a label over numbers or dates that are unlike it. */
  private static boolean labelsTypedColumn(TextLine line, List<TextLine> below) {
    List<TextLine> records = below.stream().filter(next -> next.fields() == line.fields()).toList();
    return columns(line)
        .anyMatch(
            column -> {
              FieldKind kind = LineShape.kindOf(records, column);
              FieldKind own = line.kind(column);
              boolean isYearOverAmounts =
                  own.isNumber() && records.stream().noneMatch(next -> isYear(next, column));
              return kind.isTyped() && (!kind.takes(own) || isYearOverAmounts);
            });
  }

  private static boolean isYear(TextLine line, int column) {
    return YEAR.matcher(line.field(column)).matches();
  }

  private static List<TextLine> below(List<TextLine> lines, int at) {
    return lines.subList(at + 1, Math.min(lines.size(), at + 1 + LINES_COMPARED));
  }

  private static IntStream columns(TextLine line) {
    return IntStream.rangeClosed(1, Math.min(line.fields(), Long.SIZE - 1));
  }
}
