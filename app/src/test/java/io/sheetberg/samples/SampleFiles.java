package io.sheetberg.samples;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.poi.ss.usermodel.BorderStyle;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFFont;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Writes the files of {@code testdata/landing}. The company and its figures are made up. */
public final class SampleFiles {
  private static final String COMPANY = "Harbour Coffee Roasters";
  private static final List<String> CUSTOMERS =
      List.of(
          "Quay Street Cafe", "Old Mill Bakery", "Station Kiosk", "Lighthouse Hotel", "Park Deli");
  private static final List<String> CITIES =
      List.of("Bristol", "Leeds", "Glasgow", "Cardiff", "York");
  private static final List<String> PRODUCTS =
      List.of("Espresso blend", "Filter roast", "Decaf", "Single origin");
  private static final List<Integer> PENCE_A_KILO = List.of(1850, 1675, 1925, 2740);

  private enum Look {
    TITLE,
    NOTE,
    HEADER,
    SECTION,
    RECORD,
    TOTAL
  }

  private final XSSFWorkbook book = new XSSFWorkbook();
  private final Map<String, CellStyle> styles = new HashMap<>();

  private SampleFiles() {}

  public static void main(String[] arguments) throws IOException {
    Path landing = Path.of(arguments[0]);
    for (int month : List.of(1, 2, 3, 5, 6, 7, 8)) {
      YearMonth period = YearMonth.of(2025, month);
      new SampleFiles().sales(period).save(landing.resolve("sales/Sales_" + period + ".xlsx"));
    }
    new SampleFiles().finance().save(landing.resolve("Finance FY25.xlsx"));
    for (int month = 6; month <= 8; month++) {
      freight(YearMonth.of(2025, month), landing.resolve("freight"));
    }
  }

  private SampleFiles sales(YearMonth period) {
    int month = period.getMonthValue();
    boolean hasChannel = month >= 6;
    Sheet sheet = sheet("Sheet1", 13, 13, 22, 12, 18, 9, 13, 12);
    add(sheet, Look.TITLE, COMPANY + ": wholesale sales");
    add(sheet, Look.NOTE, period.format(DateTimeFormatter.ofPattern("MMMM uuuu", Locale.UK)));
    add(sheet, Look.RECORD);
    List<String> headers =
        List.of("Invoice No", "Date", "Customer", "City", "Product", "Kilos", "Amount", "Channel");
    add(sheet, Look.HEADER, headers.subList(0, hasChannel ? 8 : 7).toArray());
    Random random = new Random(month);
    int records = 18 + 2 * month + random.nextInt(6);
    for (int record = 0; record < records; record++) {
      int customer = random.nextInt(CUSTOMERS.size());
      int product = random.nextInt(PRODUCTS.size());
      int kilos = 5 + random.nextInt(56);
      boolean isTypo = month == 3 && record == 6;
      boolean isUnweighed = month == 7 && record == 11;
      Object[] cells = {
        "INV-" + (1000 * month + record + 1),
        isTypo ? "32/03/2025" : period.atDay(1 + record * period.lengthOfMonth() / records),
        CUSTOMERS.get(customer),
        CITIES.get(customer),
        PRODUCTS.get(product),
        isUnweighed ? "TBC" : kilos,
        isUnweighed ? "TBC" : kilos * PENCE_A_KILO.get(product) / 100.0,
        random.nextInt(3) == 0 ? "Web" : "Phone"
      };
      add(sheet, Look.RECORD, List.of(cells).subList(0, hasChannel ? 8 : 7).toArray());
    }
    add(sheet, Look.TOTAL, "Total", "", "", "", "", "", "=SUM(G5:G" + (4 + records) + ")");
    sheet.createFreezePane(0, 4);
    return this;
  }

  private SampleFiles finance() {
    Sheet sheet = sheet("Costs", 26, 14, 14, 14, 14);
    add(sheet, Look.TITLE, COMPANY + ": operating costs");
    add(sheet, Look.NOTE, "In pounds, before tax");
    add(sheet, Look.RECORD);
    add(sheet, Look.HEADER, "Cost line", "Roastery", "", "Shops", "");
    add(sheet, Look.HEADER, "", "Budget", "Actual", "Budget", "Actual");
    List.of("A4:A5", "B4:C4", "D4:E4")
        .forEach(range -> sheet.addMergedRegion(CellRangeAddress.valueOf(range)));
    Random random = new Random(25);
    section(sheet, random, "Materials", "Green coffee", "Packaging", "Milk and syrups");
    section(sheet, random, "Premises", "Rent", "Energy", "Repairs", "Insurance");
    section(sheet, random, "Staff", "Wages", "Training", "Travel");
    total(sheet, "Grand total", 6);

    Sheet notes = sheet("Notes", 90);
    add(notes, Look.TITLE, "Notes");
    add(notes, Look.RECORD, "Budgets are those that the board agreed at the start of the year.");
    add(
        notes,
        Look.RECORD,
        "Energy includes the gas for both roasters, which is billed quarterly.");
    return this;
  }

  private void section(Sheet sheet, Random random, String name, String... lines) {
    add(sheet, Look.SECTION, name);
    int first = sheet.getPhysicalNumberOfRows() + 1;
    for (String line : lines) {
      double roastery = 500 * (8 + random.nextInt(90));
      double shops = 500 * (4 + random.nextInt(60));
      add(sheet, Look.RECORD, line, roastery, near(roastery, random), shops, near(shops, random));
    }
    total(sheet, "Total " + name.toLowerCase(Locale.ROOT), first);
  }

  private static double near(double budget, Random random) {
    return budget * (900 + random.nextInt(200)) / 1000;
  }

  private void total(Sheet sheet, String label, int firstRow) {
    List<Object> cells = new ArrayList<>(List.of(label));
    for (String column : List.of("B", "C", "D", "E")) {
      cells.add(
          "=SUBTOTAL(9,"
              + column
              + firstRow
              + ":"
              + column
              + sheet.getPhysicalNumberOfRows()
              + ")");
    }
    add(sheet, Look.TOTAL, cells.toArray());
  }

  /** As a German carrier's system exports it: semicolons, decimal commas and the day first. */
  private static void freight(YearMonth period, Path folder) throws IOException {
    List<String> ports = List.of("Hamburg", "Bremen", "Köln", "Lübeck");
    List<String> lines = new ArrayList<>(List.of("Shipment;Shipped on;From;Pallets;Charge"));
    Random random = new Random(period.getMonthValue());
    for (int day = 2; day < 29; day += 1 + random.nextInt(3)) {
      int pallets = 1 + random.nextInt(12);
      lines.add(
          String.format(
              Locale.GERMANY,
              "HH-%1$tm%1$td;%1$td.%1$tm.%1$tY;%2$s;%3$d;%4$,.2f",
              period.atDay(day),
              ports.get(random.nextInt(ports.size())),
              pallets,
              pallets * 142.35));
    }
    Files.createDirectories(folder);
    Files.writeString(
        folder.resolve("Freight " + period + ".csv"), String.join("\n", lines) + "\n");
  }

  private Sheet sheet(String name, int... widths) {
    Sheet sheet = book.createSheet(name);
    sheet.setDisplayGridlines(false);
    for (int column = 0; column < widths.length; column++) {
      sheet.setColumnWidth(column, widths[column] * 256);
    }
    return sheet;
  }

  private void add(Sheet sheet, Look look, Object... values) {
    Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
    for (Object value : values) {
      Cell cell = row.createCell(row.getPhysicalNumberOfCells());
      String format = "General";
      if (value instanceof LocalDate date) {
        cell.setCellValue(date);
        format = "dd mmm yyyy";
      } else if (value instanceof Number number) {
        cell.setCellValue(number.doubleValue());
        format = value instanceof Double ? "#,##0.00" : "0";
      } else if (value.toString().startsWith("=")) {
        cell.setCellFormula(value.toString().substring(1));
        format = "#,##0.00";
      } else if (!value.toString().isEmpty()) {
        cell.setCellValue(value.toString());
      }
      cell.setCellStyle(style(look, format));
    }
  }

  private CellStyle style(Look look, String format) {
    return styles.computeIfAbsent(look + format, unused -> newStyle(look, format));
  }

  private CellStyle newStyle(Look look, String format) {
    XSSFCellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    XSSFFont font = book.createFont();
    font.setBold(look != Look.RECORD && look != Look.NOTE);
    switch (look) {
      case TITLE -> font.setFontHeightInPoints((short) 15);
      case NOTE -> font.setColor(IndexedColors.GREY_50_PERCENT.getIndex());
      case HEADER -> {
        font.setColor(IndexedColors.WHITE.getIndex());
        style.setFillForegroundColor(new XSSFColor(new byte[] {0x1f, 0x4e, 0x5f}));
        style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
        style.setAlignment(HorizontalAlignment.CENTER);
      }
      case TOTAL -> style.setBorderTop(BorderStyle.THIN);
      case SECTION, RECORD -> {}
    }
    style.setFont(font);
    return style;
  }

  private void save(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    book.getProperties().getCoreProperties().setCreator(COMPANY);
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    try (book;
        OutputStream out = Files.newOutputStream(file)) {
      book.write(out);
    }
  }
}
