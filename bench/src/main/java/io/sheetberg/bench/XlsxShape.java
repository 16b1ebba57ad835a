package io.sheetberg.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/** The kinds of large workbook that the benchmarks read. POI writes each from a fixed seed. */
enum XlsxShape {
  /** Repeated texts, whole numbers, amounts, full-precision ratios, dates and flags. */
  TALL(300_000, 16),
  SHORT(30_000, 16),
  INLINE_STRINGS(100_000, 16),
  UNIQUE_STRINGS(100_000, 8),
  WIDE(800, 2_000),
  /** A first cell in each row, and one in ten of the others. */
  SPARSE(200_000, 40),
  /** Every second row has a word in place of an amount. */
  HALF_INVALID(100_000, 16),
  EIGHT_SHEETS(75_000, 16),
  /** As many rows as Excel allows. */
  TALLEST(1_048_575, 20);

  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final short SHORT_DATE = 14;
  private static final int FIRST_AMOUNT = Kind.MIX.indexOf(Kind.AMOUNT);

  private final int rows;
  private final int columns;

  XlsxShape(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  long records() {
    return (long) rows * sheets();
  }

  int columns() {
    return columns;
  }

  Kind kind(int column) {
    return this == UNIQUE_STRINGS ? Kind.TOKEN : Kind.MIX.get(column % Kind.MIX.size());
  }

  /** Lists the columns, each spelt from its header and its type. */
  String list(BiFunction<String, String, String> spelling) {
    return IntStream.range(0, columns)
        .mapToObj(column -> spelling.apply(kind(column).header(column), kind(column).type()))
        .collect(Collectors.joining(", "));
  }

  String contractColumns() {
    return "{" + list((header, type) -> header + ": \"" + type + "\"") + "}";
  }

  Path file() throws IOException {
    return Inputs.cached(label() + ".xlsx", this::write);
  }

  /** The workbook with other customers for each number, so that no two repeat each other. */
  Path variant(int number) throws IOException {
    Path original = file();
    return Inputs.cached(
        label() + "_" + number + ".xlsx",
        file -> {
          try (FileSystem zip = FileSystems.newFileSystem(Files.copy(original, file))) {
            Path strings = zip.getPath("xl/sharedStrings.xml");
            Files.writeString(
                strings,
                Files.readString(strings).replace("Customer ", "Customer " + number + "-"));
          }
        });
  }

  private int sheets() {
    return this == EIGHT_SHEETS ? 8 : 1;
  }

  private void write(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        SXSSFWorkbook workbook = new SXSSFWorkbook(null, 10, false, this != INLINE_STRINGS)) {
      workbook.setZip64Mode(Zip64Mode.AsNeeded);
      CellStyle date = workbook.createCellStyle();
      date.setDataFormat(SHORT_DATE);
      Random random = new Random(Inputs.SEED);
      for (int sheet = 1; sheet <= sheets(); sheet++) {
        fill(workbook.createSheet("Sheet" + sheet), random, date);
      }
      workbook.write(out);
    }
  }

  private void fill(Sheet sheet, Random random, CellStyle date) {
    Row header = sheet.createRow(0);
    for (int column = 0; column < columns; column++) {
      header.createCell(column).setCellValue(kind(column).header(column));
    }
    for (int index = 1; index <= rows; index++) {
      Row row = sheet.createRow(index);
      for (int column = 0; column < columns; column++) {
        if (this == HALF_INVALID && column == FIRST_AMOUNT && index % 2 == 0) {
          row.createCell(column).setCellValue("pending");
        } else if (this != SPARSE || column == 0 || random.nextInt(10) == 0) {
          fill(row.createCell(column), random, date);
        }
      }
    }
  }

  private void fill(Cell cell, Random random, CellStyle date) {
    switch (kind(cell.getColumnIndex())) {
      case CUSTOMER -> cell.setCellValue("Customer " + random.nextInt(20_000));
      case REGION -> cell.setCellValue("Region " + random.nextInt(12));
      case DAY -> {
        cell.setCellValue(FIRST_DAY.plusDays(random.nextInt(2_000)));
        cell.setCellStyle(date);
      }
      case UNITS -> cell.setCellValue(random.nextInt(100_000));
      case AMOUNT -> cell.setCellValue(random.nextInt(10_000_000) / 100.0);
      case RATIO -> cell.setCellValue(random.nextDouble());
      case FLAG -> cell.setCellValue(random.nextBoolean());
      case TOKEN -> cell.setCellValue("Reference " + Long.toHexString(random.nextLong()));
    }
  }
}
