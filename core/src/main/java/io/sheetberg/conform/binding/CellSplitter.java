package io.sheetberg.conform.binding;

import com.google.common.base.Splitter;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.DateText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a cell into the columns of a {@code split}. */
final class CellSplitter {
  private static final int PIECES_OF_A_DATE = 3;

  private final String separator;
  private final List<ColumnRule> columns;

  /** The column that keeps a text which cannot be cut: the last, or the last sensitive one. */
  private final int whole;

  private final DateText date = new DateText();

  CellSplitter(String separator, List<ColumnRule> columns) {
    this.separator = separator;
    this.columns = columns;
    this.whole =
        IntStream.range(0, columns.size())
            .filter(part -> columns.get(part).sensitive() != null)
            .max()
            .orElse(columns.size() - 1);
  }

  int size() {
    return columns.size();
  }

  /** Adds the parts of a cell, which is negative if empty, from the column {@code slot} on. */
  void split(Row row, int cell, RowBuilder into, int slot) {
    int last = columns.size() - 1;
    if (cell < 0) {
      return;
    }
    if (row.type(cell) != CellType.TEXT) {
      boolean isMoment = row.type(cell) == CellType.DATE || row.type(cell) == CellType.DATETIME;
      into.copy(slot + (isMoment && firstDate() >= 0 ? firstDate() : whole), row, cell);
      return;
    }
    String text = CellDisplay.plain(row, cell);
    List<String> parts = parts(text);
    boolean linesUp = parts.size() == columns.size();
    for (int part = 0; part <= last; part++) {
      String own = linesUp ? parts.get(part) : part == whole ? text : "";
      String found = isDate(part) ? dateIn(own, columns.get(part)) : null;
      if (found == null && part == firstDate() && !anyDate(linesUp ? parts : List.of(), part)) {
        found = dateIn(text, columns.get(part));
      }
      into.text(slot + part, found != null ? found : own);
    }
  }

  /** The text's pieces, with those of a date such as 12/03/2025 put back together. */
  private List<String> parts(String text) {
    List<String> parts = new ArrayList<>(Splitter.on(separator).splitToList(text));
    if (separator.isBlank()) {
      parts.removeIf(String::isEmpty);
    }
    for (int part = 0; part < columns.size(); part++) {
      if (isDate(part) && parts.size() >= part + PIECES_OF_A_DATE) {
        List<String> pieces = parts.subList(part, part + PIECES_OF_A_DATE);
        String joined = String.join(separator, pieces);
        if (pieces.stream().noneMatch(date::find) && date.find(joined)) {
          pieces.clear();
          parts.add(part, joined);
        }
      }
    }
    return parts;
  }

  /** Whether another date column has a date of its own, which this one must not take. */
  private boolean anyDate(List<String> parts, int except) {
    for (int part = 0; part < parts.size(); part++) {
      if (part != except && isDate(part) && date.find(parts.get(part))) {
        return true;
      }
    }
    return false;
  }

  /**
   * The first date in a text, or null. It is written out as ambiguous as it came, because the whole
   * column decides the order of day and month, and the century.
   */
  private @Nullable String dateIn(String text, ColumnRule column) {
    if (column.format() != null || !date.find(text)) {
      return null;
    }
    boolean isDayFirst = date.allows(DayOrder.DAY_FIRST);
    long millis =
        date.millis(isDayFirst ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST, DateText.USUAL_YEAR);
    if (millis == DateText.NONE) {
      return null;
    }
    String pattern = isDayFirst ? "dd/MM/" : "MM/dd/";
    if (isDayFirst && date.allows(DayOrder.MONTH_FIRST) && !date.isAmbiguous()) {
      pattern = "d MMM ";
    }
    pattern += date.hasShortYear() ? "uu" : "uuuu";
    pattern += ColumnType.TIMESTAMP.equals(column.type()) ? " HH:mm:ss.SSS" : "";
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC));
  }

  private int firstDate() {
    for (int part = 0; part < columns.size(); part++) {
      if (isDate(part)) {
        return part;
      }
    }
    return -1;
  }

  private boolean isDate(int part) {
    ColumnType type = columns.get(part).type();
    return ColumnType.DATE.equals(type) || ColumnType.TIMESTAMP.equals(type);
  }
}
