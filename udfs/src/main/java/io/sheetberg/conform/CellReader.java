package io.sheetberg.conform;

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
 * Says what the cells of one column are. Text is parsed once: after {@link #sense}, {@link #number}
 * or {@link #date} holds what it spells, for both the survey and the conversion.
 */
final class CellReader {
  // A workbook saved as CSV spells its errors out.
  private static final Set<String> NO_VALUES = Set.of("#N/A", "#DIV/0!");
  private static final Set<String> BROKEN =
      Set.of("#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!");

  final NumberText number = new NumberText();
  final DateText date = new DateText();
  private final RecentTexts words = new RecentTexts();
  private final MissingValues missing;
  private final @Nullable Pattern strip;

  CellReader(MissingValues missing, @Nullable Pattern strip) {
    this.missing = missing;
    this.strip = strip;
  }

  /** A text cell's text, stripped and clean; null for any other cell. */
  @Nullable String text(Row row, int cell) {
    if (row.type(cell) != CellType.TEXT) {
      return null;
    }
    String text = Cells.clean(row.text(cell));
    return strip == null ? text : Cells.clean(strip.matcher(text).replaceAll(""));
  }

  /** {@code text} is the cell's {@link #text}. */
  Sense sense(Row row, int cell, @Nullable String text) {
    Sense sense = senseInText(row, cell, text);
    return text != null && sense == Sense.TEXT ? spelling(text) : sense;
  }

  /** As {@link #sense}, but sooner, for a column that takes all text as it is. */
  Sense senseInText(Row row, int cell, @Nullable String text) {
    if (text != null) {
      if (missing.isNull(text)) {
        return Sense.EMPTY;
      }
      return text.charAt(0) == '#' ? error(text, Sense.TEXT) : Sense.TEXT;
    }
    return switch (row.type(cell)) {
      case NUMBER -> missing.isNull(row.number(cell)) ? Sense.EMPTY : Sense.NUMBER;
      case DATE -> Sense.DATE;
      case DATETIME -> Sense.TIMESTAMP;
      case BOOLEAN -> Sense.BOOLEAN;
      case TEXT, TIME, DURATION -> Sense.TEXT;
      case ERROR ->
          missing.isNull(row.text(cell)) ? Sense.EMPTY : error(row.text(cell), Sense.BROKEN);
      case UNSAVED -> Sense.BROKEN;
    };
  }

  private Sense spelling(String text) {
    if (text.charAt(0) >= 'A' && words.contains(text)) {
      return Sense.TEXT;
    }
    if (number.read(text)) {
      return Sense.NUMBER;
    }
    if (date.read(text)) {
      return date.hasTime() ? Sense.TIMESTAMP : Sense.DATE;
    }
    if (Placeholders.isMissing(text)) {
      return missing.isNullUnlessText(text) ? Sense.MISSING : Sense.UNDECIDED;
    }
    if (Placeholders.isUndecided(text)) {
      return Sense.UNDECIDED;
    }
    // Yes and no make no column boolean: the next file may well say "maybe".
    if (text.length() >= "true".length() && BooleanText.parse(text) != null) {
      return Sense.BOOLEAN;
    }
    words.add(text);
    return Sense.TEXT;
  }

  private static Sense error(String text, Sense otherwise) {
    if (NO_VALUES.contains(text)) {
      return Sense.NO_VALUE;
    }
    return BROKEN.contains(text) ? Sense.BROKEN : otherwise;
  }
}
