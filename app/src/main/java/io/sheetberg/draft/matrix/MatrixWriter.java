package io.sheetberg.draft.matrix;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import io.sheetberg.draft.DraftedTable;
import io.sheetberg.draft.columns.MergedColumn;
import io.sheetberg.draft.columns.ObservedHeader;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.yaml.Proposal.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.BorderStyle;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.DataValidation;
import org.apache.poi.ss.usermodel.DataValidationConstraint;
import org.apache.poi.ss.usermodel.DataValidationHelper;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddressList;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/** Writes the column matrix: a tab for each table, with every header against every period. */
final class MatrixWriter {
  private static final int MOST_PERIODS = 1000;
  private static final int LONGEST_TAB = 31;
  private static final String TYPES_TAB = "Data types";
  private static final List<String> TYPES =
      List.of(
          "string",
          "long",
          "decimal(18,2)",
          "decimal(18,4)",
          "double",
          "boolean",
          "date",
          "timestamp");

  private record HeaderRow(ObservedHeader header, Field field) {}

  private final Workbook book;
  private final CellStyle plain;
  private final CellStyle strong;
  private final CellStyle input;
  private final CellStyle present;

  private MatrixWriter(Workbook book) {
    this.book = book;
    this.plain = book.createCellStyle();
    this.strong = filled(IndexedColors.GREY_25_PERCENT);
    this.input = filled(IndexedColors.LEMON_CHIFFON);
    this.present = filled(IndexedColors.LIGHT_GREEN);
    Font bold = book.createFont();
    bold.setBold(true);
    strong.setFont(bold);
  }

  static void write(List<DraftedTable> tables, Path file) {
    try (Workbook book = new SXSSFWorkbook(null, SXSSFWorkbook.DEFAULT_WINDOW_SIZE, false, true);
        OutputStream out = Files.newOutputStream(file)) {
      MatrixWriter writer = new MatrixWriter(book);
      tables.forEach(writer::tab);
      // A list typed into a drop-down cannot hold the comma of decimal(18,2).
      Sheet types = book.createSheet(TYPES_TAB);
      TYPES.forEach(type -> writer.add(types, writer.plain, List.of(type)));
      book.setSheetHidden(tables.size(), !tables.isEmpty());
      book.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void tab(DraftedTable table) {
    Sheet sheet = book.createSheet(tabName(table.proposal().table()));
    add(sheet, plain, List.of(Matrix.INSTRUCTIONS));
    setting(sheet, Matrix.TABLE, List.of(table.proposal().table()));
    table.proposal().settings().forEach((key, values) -> setting(sheet, key, values));
    Matrix.OFFERED.stream()
        .filter(key -> !table.proposal().settings().containsKey(key))
        .forEach(key -> setting(sheet, key, List.of("")));
    add(sheet, plain, List.of());
    List<ObservedTable> sheets = table.group().sheets();
    List<String> labels = sheets.stream().map(ObservedTable::label).distinct().toList();
    List<String> periods = labels.subList(Math.max(0, labels.size() - MOST_PERIODS), labels.size());
    Map<String, Integer> columns = new HashMap<>();
    periods.forEach(period -> columns.put(period, Matrix.HEADERS.size() + columns.size()));
    Row head = add(sheet, strong, Matrix.HEADERS);
    periods.forEach(period -> append(head, strong, period));

    List<HeaderRow> lines = lines(table);
    int[] counts = new int[Matrix.HEADERS.size() + periods.size()];
    for (HeaderRow line : lines) {
      ObservedHeader header = line.header();
      Row row =
          line(
              sheet,
              line.field(),
              header.text(),
              String.join(" | ", header.values().examples()),
              header.sheets().cardinality());
      header
          .bySheet()
          .forEach(
              (at, values) -> {
                Integer column = columns.get(sheets.get(at).label());
                if (column != null) {
                  counts[column] += row.getCell(column) == null ? 1 : 0;
                  tally(row, column, values.count(), present);
                }
              });
    }
    List<Field> headless =
        table.proposal().fields().stream().skip(table.fields().merged().size()).toList();
    headless.forEach(
        field ->
            line(sheet, field, "", field.notes().get(field.notes().size() - 1), sheets.size()));
    Row count = add(sheet, strong, List.of(Matrix.COUNT));
    columns.values().forEach(column -> tally(count, column, counts[column], strong));
    finish(sheet, head.getRowNum() + 1, lines.size() + headless.size(), counts.length);
  }

  /** The headers on the most sheets first. */
  private static List<HeaderRow> lines(DraftedTable table) {
    List<HeaderRow> lines = new ArrayList<>();
    List<MergedColumn> merged = List.copyOf(table.fields().merged().values());
    for (int at = 0; at < merged.size(); at++) {
      Field field = table.proposal().fields().get(at);
      merged.get(at).headers().forEach(header -> lines.add(new HeaderRow(header, field)));
    }
    lines.sort(Comparator.comparingInt(line -> -line.header().sheets().cardinality()));
    return lines;
  }

  private Row line(Sheet sheet, Field field, String header, String examples, int sheets) {
    Row row = add(sheet, plain, List.of(header));
    for (int column = Matrix.REQUIRED; column <= Matrix.TYPE; column++) {
      row.createCell(column).setCellStyle(input);
    }
    append(row, plain, field.name());
    append(row, plain, Objects.toString(field.type(), ""));
    append(row, plain, field.required() ? Matrix.YES : Matrix.NO);
    append(
        row,
        plain,
        String.join("\n", field.aliases().stream().filter(a -> a.contains("*")).toList()));
    append(row, plain, String.join(" ", field.notes().subList(0, field.notes().size() - 1)));
    append(row, plain, examples);
    tally(row, row.getLastCellNum(), sheets, plain);
    String source =
        Matrix.SOURCES.stream().filter(field.settings()::containsKey).findFirst().orElse("");
    List.of("", "", source, field.settings().getOrDefault(source, ""))
        .forEach(text -> append(row, input, text));
    return row;
  }

  private static void finish(Sheet sheet, int firstRow, int rows, int columns) {
    DataValidationHelper helper = sheet.getDataValidationHelper();
    String proposed = "$E$%s:$E$%s".formatted(firstRow + 1, firstRow + rows);
    Map<Integer, DataValidationConstraint> choices =
        ImmutableMap.of(
            Matrix.REQUIRED,
                helper.createExplicitListConstraint(new String[] {Matrix.YES, Matrix.NO}),
            Matrix.NAME, helper.createFormulaListConstraint(proposed),
            Matrix.TYPE,
                helper.createFormulaListConstraint("'" + TYPES_TAB + "'!$A$1:$A$" + TYPES.size()),
            Matrix.SENSITIVE, helper.createExplicitListConstraint(new String[] {"hash", "drop"}),
            Matrix.FILLED_BY,
                helper.createExplicitListConstraint(Matrix.SOURCES.toArray(String[]::new)));
    choices.forEach(
        (column, choice) -> {
          DataValidation list =
              helper.createValidation(
                  choice, new CellRangeAddressList(firstRow, firstRow + rows - 1, column, column));
          list.setShowErrorBox(column != Matrix.NAME && column != Matrix.TYPE);
          sheet.addValidationData(list);
        });
    for (int column = 0; column < columns; column++) {
      int width = column < Matrix.WIDTHS.size() ? Matrix.WIDTHS.get(column) : 11;
      sheet.setColumnWidth(column, width * 256);
    }
    sheet.createFreezePane(1, firstRow);
  }

  private String tabName(String table) {
    String name = Ascii.truncate(table, LONGEST_TAB, "");
    // Excel keeps the name History for itself.
    for (int suffix = 2; book.getSheet(name) != null || name.equals("history"); suffix++) {
      name = Ascii.truncate(table, LONGEST_TAB - 6, "") + " " + suffix;
    }
    return name;
  }

  private void setting(Sheet sheet, String key, List<String> values) {
    Row row = add(sheet, strong, List.of(key));
    values.forEach(value -> append(row, input, value));
  }

  private Row add(Sheet sheet, CellStyle style, List<String> texts) {
    Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
    texts.forEach(text -> append(row, style, text));
    return row;
  }

  /** A text cell, which a spreadsheet never takes for a formula. */
  private static void append(Row row, CellStyle style, String text) {
    Cell cell = row.createCell(Math.max(0, row.getLastCellNum()));
    if (!text.isEmpty()) {
      cell.setCellValue(Ascii.truncate(text, SpreadsheetVersion.EXCEL2007.getMaxTextLength(), ""));
    }
    cell.setCellStyle(style);
  }

  private static void tally(Row row, int column, long amount, CellStyle style) {
    Cell cell = row.getCell(column, Row.MissingCellPolicy.CREATE_NULL_AS_BLANK);
    cell.setCellValue(cell.getNumericCellValue() + amount);
    cell.setCellStyle(style);
  }

  private CellStyle filled(IndexedColors colour) {
    CellStyle style = book.createCellStyle();
    style.setFillForegroundColor(colour.getIndex());
    style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
    style.setBorderBottom(BorderStyle.HAIR);
    style.setBorderRight(BorderStyle.HAIR);
    return style;
  }
}
