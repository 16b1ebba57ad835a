package io.sheetberg.conform.cells;

import com.google.re2j.Pattern;
import io.sheetberg.values.BooleanText;
import io.sheetberg.values.DateText;
import io.sheetberg.values.NumberText;
import io.sheetberg.values.Placeholders;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says what the cells of one column are. Text is parsed once: after {@link #classify}, {@link
 * #number} or {@link #date} holds what it spells, for both profiling and the conversion.
 */
public final class CellClassifier {
  // A workbook saved as CSV spells its errors out.
  private static final Set<String> NO_VALUES = Set.of("#N/A", "#DIV/0!");
  private static final Set<String> BROKEN =
      Set.of("#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!");

  public final NumberText number = new NumberText();
  public final DateText date = new DateText();
  private final MissingValues missing;
  private final @Nullable Pattern strip;
  private final boolean takesPlainValues;
  private boolean wasDate;

  public CellClassifier(MissingValues missing, @Nullable Pattern strip) {
    this.missing = missing;
    this.strip = strip;
    this.takesPlainValues = strip == null && !missing.hasDigits();
  }

  /** A text cell's text, stripped and clean; null for any other cell. */
  public @Nullable String text(Row row, int cell) {
    if (row.type(cell) != CellType.TEXT) {
      return null;
    }
    String text = CellDisplay.clean(row.text(cell));
    return strip == null ? text : CellDisplay.clean(strip.matcher(text).replaceAll(""));
  }

  /** Whether a {@linkplain Row#isPlain plain value} can be classified without its text. */
  public boolean takesPlainValues() {
    return takesPlainValues;
  }

  /** {@code text} is the cell's {@link #text}, or null for a plain value that it takes. */
  public CellKind classify(Row row, int cell, @Nullable String text) {
    CellKind kind = classifyUnparsed(row, cell, text);
    return text != null && kind == CellKind.TEXT ? classifyText(text) : kind;
  }

  /** As {@link #classify}, but without parsing text: for a {@code string} column. */
  public CellKind classifyUnparsed(Row row, int cell, @Nullable String text) {
    if (text != null) {
      if (missing.isNull(text)) {
        return CellKind.EMPTY;
      }
      return text.charAt(0) == '#' ? error(text, CellKind.TEXT) : CellKind.TEXT;
    }
    return switch (row.valueType(cell)) {
      case NUMBER -> missing.isNull(row.number(cell)) ? CellKind.EMPTY : CellKind.NUMBER;
      case DATE -> CellKind.DATE;
      case DATETIME -> CellKind.TIMESTAMP;
      case BOOLEAN -> CellKind.BOOLEAN;
      // Excel shows an empty cell that a formula copies into a date format as day 0 at midnight.
      case TIME -> row.number(cell) == 0 ? CellKind.MISSING : CellKind.TEXT;
      case TEXT, DURATION -> CellKind.TEXT;
      case ERROR ->
          missing.isNull(row.text(cell)) ? CellKind.EMPTY : error(row.text(cell), CellKind.BROKEN);
      case UNSAVED -> CellKind.BROKEN;
    };
  }

  private CellKind classifyText(String text) {
    // No text is both, so the likelier goes first.
    if (!wasDate && number.read(text)) {
      return CellKind.NUMBER;
    }
    boolean mayBeNumber = wasDate;
    wasDate = date.read(text);
    if (mayBeNumber && !wasDate && number.read(text)) {
      return CellKind.NUMBER;
    }
    if (wasDate) {
      return date.hasTime() ? CellKind.TIMESTAMP : CellKind.DATE;
    }
    if (Placeholders.isMissing(text)) {
      return missing.isNullUnlessText(text) ? CellKind.MISSING : CellKind.UNDECIDED;
    }
    if (Placeholders.isUndecided(text)) {
      return CellKind.UNDECIDED;
    }
    // Only "true" and "false" count. A yes/no column stays text, as a later file may say "maybe".
    if (text.length() >= "true".length() && BooleanText.parse(text) != null) {
      return CellKind.BOOLEAN;
    }
    return CellKind.TEXT;
  }

  private static CellKind error(String text, CellKind otherwise) {
    if (NO_VALUES.contains(text)) {
      return CellKind.NO_VALUE;
    }
    return BROKEN.contains(text) ? CellKind.BROKEN : otherwise;
  }
}
