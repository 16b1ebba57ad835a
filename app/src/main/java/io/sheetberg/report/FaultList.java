package io.sheetberg.report;

import com.google.common.base.Ascii;
import io.sheetberg.report.AuditReader.Fault;
import io.sheetberg.terminal.TerminalText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** A workbook that lists the bad cells of a file that cannot carry marks. */
final class FaultList {
  static final int MOST_FAULTS = 5000;

  private static final int LONGEST_TEXT = 2000;
  private static final List<Integer> WIDTHS = List.of(18, 8, 14, 22, 28, 90);

  private FaultList() {}

  static void write(List<Fault> faults, long invalidRows, @Nullable String password, Path file)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new XSSFWorkbook()) {
      Sheet sheet = book.createSheet("To mend");
      CellStyle plain = book.createCellStyle();
      CellStyle strong = book.createCellStyle();
      Font bold = book.createFont();
      bold.setBold(true);
      strong.setFont(bold);
      add(
          sheet,
          strong,
          faults.get(0).file()
              + ": "
              + (invalidRows == 0
                  ? "cells that could not be read"
                  : TerminalText.count(invalidRows, "row") + " not loaded"));
      String some =
          faults.size() < MOST_FAULTS
              ? ""
              : " Only the first " + TerminalText.count(MOST_FAULTS, "error") + " are listed.";
      add(
          sheet,
          plain,
          "Mend these in that file and send it again under the same name. Do not send this list."
              + some);
      add(sheet, strong, "Sheet", "Row", "Cell", "Column", "Value", "What is wrong");
      for (Fault fault : faults) {
        add(
                sheet,
                plain,
                fault.sheet(),
                "",
                fault.cell(),
                fault.column(),
                fault.value(),
                fault.forSender())
            .getCell(1)
            .setCellValue(fault.row());
      }
      for (int column = 0; column < WIDTHS.size(); column++) {
        sheet.setColumnWidth(column, WIDTHS.get(column) * 256);
      }
      sheet.createFreezePane(0, 3);
      book.write(bytes);
    }
    PasswordProtection.write(bytes.toByteArray(), password, file);
  }

  /** Text cells, which a spreadsheet never takes for formulas. */
  private static Row add(Sheet sheet, CellStyle style, String... texts) {
    Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
    for (int column = 0; column < texts.length; column++) {
      Cell cell = row.createCell(column);
      cell.setCellValue(TerminalText.safe(Ascii.truncate(texts[column], LONGEST_TEXT, "...")));
      cell.setCellStyle(style);
    }
    return row;
  }
}
