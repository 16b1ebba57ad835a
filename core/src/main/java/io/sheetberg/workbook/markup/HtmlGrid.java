package io.sheetberg.workbook.markup;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.sheetberg.workbook.AmountMarks;
import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.LedgerSide;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.NumberFormat;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.TextRuns;
import io.sheetberg.workbook.text.ForcedText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Gives the cells of HTML rows their places, around the spans of those before them. */
final class HtmlGrid {
  /** A shown amount, as opposed to a date or a time, whose stored number would mean nothing. */
  private static final Pattern AMOUNT =
      Pattern.compile("(?!\\d+([-.])\\d{1,2}\\1)\\D?[^\\p{L}/:-]*+-?[^\\p{L}\\d/:]*+");

  private static final CharMatcher CURRENCY_SIGN =
      CharMatcher.forPredicate(c -> Character.getType(c) == Character.CURRENCY_SYMBOL);
  private static final int LONGEST_SPAN = 65_534;

  private final Consumer<Row> rows;
  private final RowBuilder builder = new RowBuilder();
  private final List<CellRange> merges = new ArrayList<>();

  /** For each column, the last row that a span from above covers. */
  private int[] coveredUntil = {};

  private int row;
  private int mergesBeforeTable;

  HtmlGrid(Consumer<Row> rows) {
    this.rows = rows;
  }

  List<CellRange> merges() {
    return merges;
  }

  void addLines(String text) {
    text.lines()
        .forEach(
            line -> {
              Limits.CELL_LENGTH.check(line.length(), ++row, 1);
              builder.text(1, line);
              endRow();
            });
  }

  void addRow(Element tableRow) {
    Limits.ROWS.check(++row);
    int column = 1;
    for (Element cell = tableRow.firstElementChild();
        cell != null;
        cell = cell.nextElementSibling()) {
      if (cell.nameIs("td") || cell.nameIs("th")) {
        while (column < coveredUntil.length && coveredUntil[column] >= row) {
          column++;
        }
        column = addCell(cell, tableRow, column) + 1;
      }
    }
    endRow();
  }

  /** Ends the spans that reach below the table, and leaves a row empty. */
  void endTable() {
    merges
        .subList(mergesBeforeTable, merges.size())
        .replaceAll(
            span ->
                new CellRange(
                    span.firstRow(),
                    span.firstColumn(),
                    Math.min(row, span.lastRow()),
                    span.lastColumn()));
    mergesBeforeTable = merges.size();
    coveredUntil = new int[0];
    row++;
  }

  private void endRow() {
    if (!builder.isEmpty()) {
      rows.accept(builder.build(row));
    }
  }

  /** Gives the last column that the cell takes. */
  private int addCell(Element cell, Element tableRow, int column) {
    int lastColumn = column - 1 + span(cell, "colspan");
    int lastRow = row - 1 + span(cell, "rowspan");
    Limits.COLUMNS.check(lastColumn);
    if (lastRow > row || lastColumn > column) {
      merges.add(new CellRange(row, column, lastRow, lastColumn));
      Limits.MERGES.check(merges.size());
    }
    if (lastRow > row) {
      coveredUntil = Arrays.copyOf(coveredUntil, Math.max(coveredUntil.length, lastColumn + 1));
      Arrays.fill(coveredUntil, column, lastColumn + 1, lastRow);
    }
    TextRuns.VisibleText visible = HtmlText.ofCell(cell.childNodes(), style(cell, tableRow));
    String text = visible.text();
    if (!text.isEmpty()) {
      Limits.CELL_LENGTH.check(text.length(), row, column);
      StoredValue value = value(cell, text);
      CellStyle style =
          value.type() == CellType.NUMBER ? withCurrency(visible.style(), text) : visible.style();
      builder.add(column, value.type(), value.number(), value.text(), style, Formula.NONE);
    }
    return lastColumn;
  }

  private static int span(Element cell, String attribute) {
    Integer span = Ints.tryParse(cell.attr(attribute).strip());
    return span == null ? 1 : Ints.constrainToRange(span, 1, LONGEST_SPAN);
  }

  /** Excel and LibreOffice write the stored number beside the rounded one that is shown. */
  private static StoredValue value(Element cell, String shown) {
    String stored = cell.hasAttr("x:num") ? cell.attr("x:num") : cell.attr("sdval");
    return !stored.isEmpty() && AMOUNT.matcher(shown).matches()
        ? StoredValue.ofNumber(stored)
        : StoredValue.ofText(CellType.TEXT, ForcedText.unwrap(shown));
  }

  /** The sign beside a shown amount stands for its number format. */
  private static CellStyle withCurrency(CellStyle style, String shown) {
    String sign = CURRENCY_SIGN.retainFrom(shown);
    return sign.length() != 1
        ? style
        : CellFormat.of(
                style,
                new NumberFormat(
                    CellType.NUMBER, -1, false, 0, new AmountMarks(sign, LedgerSide.NONE)))
            .style();
  }

  private static CellStyle style(Element cell, Element tableRow) {
    boolean bold =
        cell.nameIs("th") || (cell.childrenSize() > 0 && cell.selectFirst("b, strong") != null);
    if (!bold && cell.attributesSize() == 0 && tableRow.attributesSize() == 0) {
      return CellStyle.PLAIN;
    }
    StyleBuilder looks = new StyleBuilder(CellFormat.GENERAL);
    looks.bold = bold;
    readLooks(tableRow, looks);
    readLooks(cell, looks);
    return looks.format().style();
  }

  private static void readLooks(Element element, StyleBuilder looks) {
    if (element.hasAttr("bgcolor")) {
      looks.fill(element.attr("bgcolor"));
    }
    for (String rule : Splitter.on(';').split(element.attr("style").toLowerCase(Locale.ROOT))) {
      int colon = rule.indexOf(':');
      if (colon > 0) {
        looks.set(rule.substring(0, colon).strip(), rule.substring(colon + 1).strip());
      }
    }
  }
}
