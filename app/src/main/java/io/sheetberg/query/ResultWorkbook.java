package io.sheetberg.query;

import io.sheetberg.support.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** A query's rows as one sheet. Numbers and dates are typed, and text is never a formula. */
final class ResultWorkbook {
  private static final SpreadsheetVersion XLSX = SpreadsheetVersion.EXCEL2007;

  /** Excel rounds a number with more digits, so a longer decimal or integer is written as text. */
  private static final int MOST_DIGITS = 15;

  /** Excel's calendar is right only from this day on. */
  private static final Pattern EXCEL_DATE = Pattern.compile("(19(?!00)|[2-9]\\d)\\d\\d-.*");

  /** What XML cannot hold, and an underscore that would be read as the start of such an escape. */
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

  private static final int COLUMN_WIDTH = 20 * 256;

  private final QueryResult result;
  private final Sheet sheet;
  private final CellStyle heading;
  private final CellStyle date;
  private final CellStyle timestamp;

  private ResultWorkbook(QueryResult result, SXSSFWorkbook book) {
    this.result = result;
    sheet = book.createSheet("Result");
    Font bold = book.createFont();
    bold.setBold(true);
    heading = book.createCellStyle();
    heading.setFont(bold);
    date = book.createCellStyle();
    date.setDataFormat(book.createDataFormat().getFormat("yyyy-mm-dd"));
    timestamp = book.createCellStyle();
    timestamp.setDataFormat(book.createDataFormat().getFormat("yyyy-mm-dd hh:mm:ss"));
  }

  /** Returns the number of rows. */
  static long write(QueryResult result, Path file) throws IOException {
    try (SXSSFWorkbook book = new SXSSFWorkbook();
        OutputStream out = Files.newOutputStream(file)) {
      long rows = new ResultWorkbook(result, book).fill();
      book.write(out);
      return rows;
    }
  }

  private long fill() {
    List<String> columns = result.columns();
    require(columns.size() <= XLSX.getMaxColumns(), "more columns than a sheet");
    Row header = sheet.createRow(0);
    for (int column = 0; column < columns.size(); column++) {
      setText(header.createCell(column), columns.get(column));
      header.getCell(column).setCellStyle(heading);
      sheet.setColumnWidth(column, COLUMN_WIDTH);
    }
    sheet.createFreezePane(0, 1);
    int rows = 0;
    for (List<@Nullable Object> values = result.next(); values != null; values = result.next()) {
      rows++;
      require(rows <= XLSX.getLastRowIndex(), "more rows than a sheet");
      Row row = sheet.createRow(rows);
      for (int column = 0; column < values.size(); column++) {
        Object value = values.get(column);
        if (value != null) {
          set(row.createCell(column), value, result.types().get(column));
        }
      }
    }
    return rows;
  }

  private void set(Cell cell, Object value, String type) {
    boolean isInexact = type.equals("DOUBLE") || type.equals("FLOAT");
    if (value instanceof Boolean flag) {
      cell.setCellValue(flag);
    } else if (value instanceof BigDecimal number
        && (isInexact || number.stripTrailingZeros().precision() <= MOST_DIGITS)) {
      cell.setCellValue(number.doubleValue());
    } else if (type.equals("DATE") && EXCEL_DATE.matcher(value.toString()).matches()) {
      cell.setCellValue(LocalDate.parse(value.toString()));
      cell.setCellStyle(date);
    } else if (type.equals("TIMESTAMP") && EXCEL_DATE.matcher(value.toString()).matches()) {
      cell.setCellValue(LocalDateTime.parse(value.toString().replace(' ', 'T')));
      cell.setCellStyle(timestamp);
    } else {
      setText(cell, ResultText.of(value));
    }
  }

  private static void setText(Cell cell, String text) {
    String escaped =
        NEEDS_ESCAPE
            .matcher(text)
            .replaceAll(
                found -> String.format(Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
    require(escaped.length() <= XLSX.getMaxTextLength(), "a longer text than a cell");
    cell.setCellValue(escaped);
  }

  private static void require(boolean fits, String excess) {
    if (!fits) {
      throw new SetupException(
          "The result has " + excess + " of Excel can hold. Write it as .parquet or .csv.");
    }
  }
}
