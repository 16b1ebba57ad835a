package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** What POI's object model makes of a workbook's cells, spelled as {@link Contents#cells} does. */
final class PoiOracle {
  private PoiOracle() {}

  static List<String> cells(XSSFWorkbook workbook) {
    List<String> cells = new ArrayList<>();
    for (Sheet sheet : workbook) {
      for (Row row : sheet) {
        for (Cell cell : row) {
          String value = value((XSSFCell) cell);
          if (!value.equals("TEXT ")) {
            cells.add(Addresses.cell(row.getRowNum() + 1, cell.getColumnIndex() + 1) + " " + value);
          }
        }
      }
    }
    return cells;
  }

  private static String value(XSSFCell cell) {
    boolean formula = cell.getCellType() == CellType.FORMULA;
    return switch (formula ? cell.getCachedFormulaResultType() : cell.getCellType()) {
      case STRING -> "TEXT " + cell.getStringCellValue();
      case BOOLEAN -> "BOOLEAN " + cell.getBooleanCellValue();
      case ERROR -> "ERROR " + cell.getErrorCellString();
      case NUMERIC ->
          DateUtil.isCellDateFormatted(cell)
              ? moment(cell.getLocalDateTimeCellValue())
              : "NUMBER " + CellText.number(cell.getNumericCellValue());
      case BLANK, FORMULA, _NONE -> "TEXT ";
    };
  }

  private static String moment(LocalDateTime moment) {
    LocalDate day = moment.toLocalDate();
    return moment.equals(day.atStartOfDay())
        ? "DATE " + day
        : "DATETIME " + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
  }
}
