package io.sheetberg.workbook.text;

import com.google.common.base.Splitter;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the lines of one table look like, and whether another line fits among them. */
final class LineShape {
  /** Kinds are compared in no more columns than this, which bounds the work for one line. */
  private static final int MOST_COLUMNS = 512;

  private final int columns;
  private final int usualFields;
  private final int fullFields;
  private final FieldKind[] kinds;
  private final boolean isRagged;
  private final boolean hasEmptyEnds;
  private final boolean isDense;
  private final boolean isSpaced;

  /**
   * @param columns how many fields the header has
   * @param usualFields how many most records have: fewer if the writer leaves empty last fields
   *     off, and more if it ends each record with a separator
   * @param records the first lines under the header
   */
  LineShape(int columns, int usualFields, List<TextLine> records) {
    this.columns = columns;
    this.usualFields = usualFields;
    boolean endInSeparators = usualFields > columns && records.stream().anyMatch(this::isRegular);
    this.fullFields = endInSeparators ? usualFields : columns;
    List<TextLine> sample =
        records.stream()
            .filter(line -> line.fields() == usualFields || line.fields() == columns)
            .filter(
                line -> line.lastFilled() <= columns && line.quoting() == TextLine.Quoting.REGULAR)
            .toList();
    this.kinds = new FieldKind[Math.min(columns, MOST_COLUMNS) + 1];
    for (int column = 1; column < kinds.length; column++) {
      kinds[column] = kindOf(sample, column);
    }
    long shortLines =
        records.stream().filter(line -> line.fields() > 1 && line.fields() < fullFields).count();
    this.isRagged = shortLines > 1 && shortLines * 10 > records.size();
    this.hasEmptyEnds =
        sample.stream().anyMatch(line -> line.fields() >= columns && line.lastFilled() < columns);
    this.isDense =
        usualFields == columns && sample.stream().allMatch(line -> line.row().size() == columns);
    this.isSpaced =
        sample.stream().filter(line -> line.spacedFields() > 0).count() * 2 > sample.size();
  }

  /** The kind that four in five of a column's values have. */
  static FieldKind kindOf(List<TextLine> lines, int column) {
    Multiset<FieldKind> counts = EnumMultiset.create(FieldKind.class);
    lines.forEach(line -> counts.add(line.kind(column)));
    counts.setCount(FieldKind.EMPTY, 0);
    if (counts.contains(FieldKind.DECIMAL)) {
      counts.add(FieldKind.DECIMAL, counts.setCount(FieldKind.INTEGER, 0));
    }
    return counts.elementSet().stream()
        .filter(kind -> counts.count(kind) * 5 >= counts.size() * 4)
        .findFirst()
        .orElse(counts.isEmpty() ? FieldKind.EMPTY : FieldKind.MIXED);
  }

  int columns() {
    return columns;
  }

  int usualFields() {
    return usualFields;
  }

  /** Whether some column holds numbers or dates. */
  boolean isTyped() {
    for (int column = 1; column < kinds.length; column++) {
      if (kinds[column].isTyped()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a line needs no closer look. This is all that the lines of a clean file cost. */
  boolean isRegular(TextLine line) {
    return line.fields() == usualFields
        && line.lastFilled() <= columns
        && line.quoting() == TextLine.Quoting.REGULAR;
  }

  /** Why a line is no record of the table, with the fix; null if it is one, or a title or note. */
  @Nullable String fault(TextLine line) {
    if (isRegular(line)) {
      return null;
    }
    if (line.quoting() == TextLine.Quoting.UNCLOSED) {
      return "cell "
          + line.openQuote()
          + " opens a quote (\") that is never closed. Close or remove it.";
    }
    if (line.quoting() == TextLine.Quoting.STRAY
        && line.fields() == usualFields
        && isTyped()
        && misfits(line, 1, 0) > 0) {
      return "it has a stray quote (\"), and its values do not fit their columns. Double each quote inside a quoted field.";
    }
    if (hasOtherSeparator(line)) {
      return "its fields have another separator than its table's. Use one throughout the file.";
    }
    if (line.row().size() < 2 || (line.isProse() && !isSpaced)) {
      return null;
    }
    if (line.lastFilled() > columns || (line.fields() > fullFields && isPushedRight(line))) {
      return count(line)
          + ", so its values would land in the wrong columns. Put quotes around a value that"
          + " holds the separator, or give the extra field a header.";
    }
    return line.fields() < fullFields && isPulledLeft(line)
        ? count(line) + ", and its values do not fit their columns. Restore the missing separator."
        : null;
  }

  /**
   * How many lines, from one on, are the pieces of a record that has line breaks outside quotes; or
   * 0.
   */
  int pieces(List<TextLine> lines, int at) {
    TextLine first = lines.get(at);
    if (first.fields() < 2 || first.fields() >= fullFields) {
      return 0;
    }
    int end = at + 1;
    while (end < lines.size() && lines.get(end).fields() == 1) {
      end++;
    }
    if (end == lines.size()) {
      return 0;
    }
    TextLine last = lines.get(end);
    boolean areOne =
        first.fields() + last.fields() - 1 == fullFields
            && misfits(first, 1, 0) == 0
            && misfits(last, 2, first.fields() - 1) < misfits(last, 1, 0);
    return areOne ? end - at + 1 : 0;
  }

  /**
   * Whether a line between two records goes on with the last field of the one above. A section's
   * label would start with a capital.
   */
  boolean isRestOfLastField(TextLine line, TextLine next) {
    return line.fields() == 1
        && columns < kinds.length
        && kinds[columns] == FieldKind.TEXT
        && Character.isLowerCase(line.row().text(0).charAt(0))
        && isRegular(next);
  }

  /** Whether a line of one field would be a record if it were split at another separator. */
  private boolean hasOtherSeparator(TextLine line) {
    if (line.row().size() != 1 || line.row().column(0) != 1 || columns < 2) {
      return false;
    }
    if (kinds[1].isTyped() && kinds[1].takes(line.kind(1))) {
      return false;
    }
    for (char other : Separators.CANDIDATES) {
      List<String> fields = Splitter.on(other).splitToList(line.row().text(0));
      if (fields.size() == columns && fields.stream().noneMatch(field -> field.startsWith(" "))) {
        return IntStream.range(1, kinds.length)
            .filter(at -> kinds[at].isTyped() || kinds[at] == FieldKind.EMPTY)
            .anyMatch(at -> FieldKind.of(fields.get(at - 1)).isTyped());
      }
    }
    return false;
  }

  private String count(TextLine line) {
    return "it has " + line.fields() + " fields where its table has " + columns;
  }

  /** The fields past the last column are empty: a trailing separator, or an empty last value. */
  private boolean isPushedRight(TextLine line) {
    return line.quoting() != TextLine.Quoting.REGULAR
        || misfits(line, 1, 0) > 0
        || (!isSpaced && line.spacedFields() > 0)
        || (hasEmptyEnds && line.lastFilled() == columns && isLastNumeric(line));
  }

  /** The line is short: it lacks its empty last fields, or a field before them. */
  private boolean isPulledLeft(TextLine line) {
    if (line.quoting() != TextLine.Quoting.REGULAR) {
      return true;
    }
    // A short total or note, such as "Total,612.74", is for layout to judge.
    boolean startsAsRecord = kinds[1].isTyped() && line.kind(1) == kinds[1];
    if (line.fields() * 2 <= fullFields && !(startsAsRecord && misfits(line, 2, 0) > 0)) {
      return false;
    }
    if (fewestMisfitsWithGap(line) < misfits(line, 2, 0)) {
      return true;
    }
    // This writer keeps empty last fields, so it has not left any off here.
    boolean keepsEmptyEnds =
        line.lastFilled() < line.fields() || (hasEmptyEnds && isLastNumeric(line));
    return !isRagged && (keepsEmptyEnds || misfits(line, 2, 0) > 1 || hasGapAmongFigures(line));
  }

  /** Whether it ends among like figures that no other record lacks, so that any may be missing. */
  private boolean hasGapAmongFigures(TextLine line) {
    int last = line.lastFilled();
    return isDense && isLastNumeric(line) && kinds[last] == kinds[last + 1];
  }

  /** Whether the line's last value is a number that would fit a neighbouring column as well. */
  private boolean isLastNumeric(TextLine line) {
    int last = line.lastFilled();
    int neighbour = line.fields() > fullFields ? last - 1 : last + 1;
    FieldKind kind = line.kind(last);
    return kind.isNumber()
        && neighbour > 0
        && neighbour < kinds.length
        && kinds[neighbour].isNumber()
        && kinds[neighbour].takes(kind);
  }

  /** The misfits that remain if the missing fields are put back at the best place. */
  private int fewestMisfitsWithGap(TextLine line) {
    int gap = columns - line.fields();
    int misfits = misfits(line, 1, gap);
    int fewest = misfits;
    for (int column = 1; column < Math.min(line.fields(), kinds.length); column++) {
      misfits += (column == 1 ? 0 : misfit(line, column, 0)) - misfit(line, column, gap);
      fewest = Math.min(fewest, misfits);
    }
    return fewest;
  }

  /** How many fields, from one on, are unlike the column that lies {@code shift} to their right. */
  private int misfits(TextLine line, int firstField, int shift) {
    int misfits = 0;
    for (int field = firstField; field <= Math.min(line.lastFilled(), MOST_COLUMNS); field++) {
      misfits += misfit(line, field, shift);
    }
    return misfits;
  }

  private int misfit(TextLine line, int field, int shift) {
    int column = field + shift;
    // Where empty last fields are left off, only the short lines may fill a column, as with debits.
    if (column < 1 || column >= kinds.length || (isRagged && kinds[column] == FieldKind.EMPTY)) {
      return 0;
    }
    return kinds[column].takes(line.kind(field)) ? 0 : 1;
  }
}
