package io.sheetberg.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Random;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/** The kinds of workbook that the benchmarks read. POI writes each from a fixed seed. */
enum XlsxShape {
  /** Repeated texts, whole numbers, amounts, full-precision ratios, dates and flags. */
  MIXED(312_500, 16),
  INLINE_STRINGS(100_000, 16),
  UNIQUE_STRINGS(100_000, 8),
  WIDE(800, 2_000),
  /** One row in three, and in those one cell in ten. */
  SPARSE(1_000_000, 40);

  private static final long SEED = 20_250_131;
  private static final Path INPUTS = Path.of("bench", "target", "inputs");
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final short SHORT_DATE = 14;

  private final int rows;
  private final int columns;

  XlsxShape(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The workbook, which is written on first use. */
  Path file() throws IOException {
    Path file = Files.createDirectories(INPUTS).resolve(label() + ".xlsx");
    if (!Files.exists(file)) {
      Path unfinished = INPUTS.resolve(label() + ".unfinished");
      try (OutputStream out = Files.newOutputStream(unfinished)) {
        write(out);
      }
      Files.move(unfinished, file);
    }
    return file;
  }

  private void write(OutputStream out) throws IOException {
    try (SXSSFWorkbook workbook = new SXSSFWorkbook(null, 10, false, this != INLINE_STRINGS)) {
      workbook.setZip64Mode(Zip64Mode.AsNeeded);
      CellStyle date = workbook.createCellStyle();
      date.setDataFormat(SHORT_DATE);
      Sheet sheet = workbook.createSheet("Data");
      Random random = new Random(SEED);
      for (int index = 0; index < rows; index += this == SPARSE ? 3 : 1) {
        Row row = sheet.createRow(index);
        for (int column = 0; column < columns; column++) {
          if (this != SPARSE || random.nextInt(10) == 0) {
            fill(row.createCell(column), random, date);
          }
        }
      }
      workbook.write(out);
    }
  }

  private void fill(Cell cell, Random random, CellStyle date) {
    if (this == UNIQUE_STRINGS) {
      cell.setCellValue("Reference " + Long.toHexString(random.nextLong()));
      return;
    }
    switch (cell.getColumnIndex() % 16) {
      case 0, 7, 12 -> cell.setCellValue("Customer " + random.nextInt(20_000));
      case 1, 8, 13 -> cell.setCellValue("Region " + random.nextInt(12));
      case 2, 9 -> {
        cell.setCellValue(FIRST_DAY.plusDays(random.nextInt(2_000)));
        cell.setCellStyle(date);
      }
      case 3, 10, 14 -> cell.setCellValue(random.nextInt(100_000));
      case 4, 11, 15 -> cell.setCellValue(random.nextInt(10_000_000) / 100.0);
      case 5 -> cell.setCellValue(random.nextDouble());
      default -> cell.setCellValue(random.nextBoolean());
    }
  }
}
