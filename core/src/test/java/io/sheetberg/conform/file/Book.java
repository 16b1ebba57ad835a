package io.sheetberg.conform.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;

/** Writes a workbook, row by row, with shared strings as Excel does. */
final class Book {
  /** A number with a format. */
  record Shown(double value, String format) {}

  private final SXSSFWorkbook workbook = new SXSSFWorkbook(null, -1, false, true);
  private final Map<String, CellStyle> styles = new HashMap<>();
  private Sheet sheet;
  private int rows;

  Book(String firstSheet) {
    sheet = workbook.createSheet(firstSheet);
  }

  Book sheet(String name) {
    sheet = workbook.createSheet(name);
    rows = 0;
    return this;
  }

  Book hidden() {
    workbook.setSheetHidden(workbook.getSheetIndex(sheet), true);
    return this;
  }

  /** An empty string leaves its cell empty. */
  Book row(Object... values) {
    Row row = sheet.createRow(rows++);
    for (int column = 0; column < values.length; column++) {
      if (!values[column].equals("")) {
        set(row.createCell(column), values[column]);
      }
    }
    return this;
  }

  /** Strikes through some cells of the last row. */
  Book strike(int... columns) {
    CellStyle struck = workbook.createCellStyle();
    Font font = workbook.createFont();
    font.setStrikeout(true);
    struck.setFont(font);
    for (int column : columns) {
      sheet.getRow(rows - 1).getCell(column).setCellStyle(struck);
    }
    return this;
  }

  Book merge(String range) {
    sheet.addMergedRegion(CellRangeAddress.valueOf(range));
    return this;
  }

  /** Adds a comment to a cell of the last row. */
  Book comment(int column, String author, String content) {
    XSSFClientAnchor anchor = new XSSFClientAnchor(0, 0, 0, 0, column, rows - 1, column + 2, rows);
    Comment comment = sheet.createDrawingPatriarch().createCellComment(anchor);
    comment.setAuthor(author);
    comment.setString(workbook.getCreationHelper().createRichTextString(content));
    return this;
  }

  byte[] bytes() {
    try (workbook) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      workbook.write(bytes);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void set(Cell cell, Object value) {
    if (value instanceof Number number) {
      cell.setCellValue(number.doubleValue());
    } else if (value instanceof Boolean flag) {
      cell.setCellValue(flag);
    } else if (value instanceof LocalDate date) {
      cell.setCellValue(date);
      format(cell, "yyyy-mm-dd");
    } else if (value instanceof LocalDateTime moment) {
      cell.setCellValue(moment);
      format(cell, "yyyy-mm-dd hh:mm");
    } else if (value instanceof Shown shown) {
      cell.setCellValue(shown.value());
      format(cell, shown.format());
    } else if (value instanceof FormulaError error) {
      cell.setCellErrorValue(error.getCode());
    } else {
      cell.setCellValue(value.toString());
    }
  }

  private void format(Cell cell, String format) {
    cell.setCellStyle(
        styles.computeIfAbsent(
            format,
            unused -> {
              CellStyle style = workbook.createCellStyle();
              style.setDataFormat(workbook.createDataFormat().getFormat(format));
              return style;
            }));
  }
}
