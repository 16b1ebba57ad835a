package io.sheetberg.samples;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellUtil;

/** Makes and edits the workbooks of tests. */
public final class Books {
  private Books() {}

  /** Adds a sheet from lines of cells with {@code |} between them. */
  public static Sheet sheet(Workbook book, String name, String lines) {
    Sheet sheet = book.createSheet(name);
    for (String line : lines.lines().toList()) {
      Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
      for (String text : Splitter.on('|').split(line)) {
        Cell cell = row.createCell(row.getPhysicalNumberOfCells());
        Double number = Doubles.tryParse(text);
        if (number != null) {
          cell.setCellValue(number);
        } else if (!text.isEmpty()) {
          cell.setCellValue(text);
        }
      }
    }
    return sheet;
  }

  public static Cell cell(Sheet sheet, String address) {
    CellAddress place = new CellAddress(address);
    return CellUtil.getCell(CellUtil.getRow(place.getRow(), sheet), place.getColumn());
  }

  public static Workbook open(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return WorkbookFactory.create(in);
    }
  }

  public static void edit(Path from, Path to, Consumer<Workbook> change) throws IOException {
    Workbook book = open(from);
    change.accept(book);
    save(book, to);
  }

  public static void save(Workbook book, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    try (book;
        OutputStream out = Files.newOutputStream(file)) {
      book.write(out);
    }
  }

  public static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
