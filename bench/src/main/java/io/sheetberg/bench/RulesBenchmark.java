package io.sheetberg.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/** What five ordinary rules add to a load with types alone, in a warm job's processor time. */
final class RulesBenchmark {
  private static final int RECORDS = 500_000;
  private static final int ROUNDS = 6;
  private static final List<String> HEADERS =
      List.of(
          "account_no",
          "customer",
          "branch",
          "status",
          "opened_on",
          "closed_on",
          "term",
          "balance",
          "limit",
          "rate");
  private static final String OTHERS =
      "customer: string, branch: string, opened_on: date, closed_on: date, term: long,"
          + " limit: 'decimal(18,2)', rate: double";

  /** Each round sends the same file, which only {@code revisions: append} loads again. */
  private static final List<String> CONTRACTS =
      List.of(
          Site.contract(
              "typed",
              "revisions: append, columns: {account_no: string, balance: 'decimal(18,2)', status: string, "
                  + OTHERS
                  + "}"),
          Site.contract(
              "ruled",
              "revisions: append, columns: {account_no: {type: string, required: true, pattern: '\\d{10}'},"
                  + " balance: {type: 'decimal(18,2)', minimum: 0},"
                  + " status: {type: string, enum: [open, closed]}, "
                  + OTHERS
                  + "}, checks: {closed_after_opened: closed_on >= opened_on}"));

  private RulesBenchmark() {}

  static void run() throws Exception {
    Path file = Inputs.cached("loans.xlsx", RulesBenchmark::write);
    double typed = Double.MAX_VALUE;
    double ruled = Double.MAX_VALUE;
    try (Site site = new Site(CONTRACTS);
        Watch watch = new Watch(site, site.command("watch"))) {
      for (int year = 2001; year <= 2000 + ROUNDS; year++) {
        typed = Math.min(typed, watch.work(file, "typed/" + year + ".xlsx"));
        ruled = Math.min(ruled, watch.work(file, "ruled/" + year + ".xlsx"));
      }
      Report.agree("The rules", (long) ROUNDS * RECORDS, site.rows("ruled"));
    }
    Report.seconds("types alone", typed);
    Report.seconds("types and five rules", ruled);
    Report.share("the rules add", ruled / typed - 1, 15);
  }

  private static void write(Path file) throws IOException {
    try (SXSSFWorkbook workbook = new SXSSFWorkbook(null, 100, false, true);
        OutputStream bytes = Files.newOutputStream(file)) {
      CellStyle date = workbook.createCellStyle();
      date.setDataFormat(workbook.createDataFormat().getFormat("yyyy-mm-dd"));
      Sheet sheet = workbook.createSheet();
      Row header = sheet.createRow(0);
      HEADERS.forEach(name -> header.createCell(HEADERS.indexOf(name)).setCellValue(name));
      Random random = new Random(1);
      for (int record = 1; record <= RECORDS; record++) {
        fill(sheet.createRow(record), random, date);
      }
      workbook.write(bytes);
    }
  }

  private static void fill(Row row, Random random, CellStyle date) {
    LocalDate opened = LocalDate.of(2020, 1, 1).plusDays(random.nextInt(1500));
    row.createCell(0).setCellValue(Long.toString(random.nextLong(1_000_000_000L, 10_000_000_000L)));
    row.createCell(1).setCellValue("Customer " + random.nextInt(20_000));
    row.createCell(2).setCellValue("Branch " + random.nextInt(40));
    row.createCell(3).setCellValue(random.nextBoolean() ? "open" : "closed");
    row.createCell(4).setCellValue(opened);
    row.createCell(5).setCellValue(opened.plusDays(random.nextInt(900)));
    row.getCell(4).setCellStyle(date);
    row.getCell(5).setCellStyle(date);
    row.createCell(6).setCellValue(random.nextInt(360));
    row.createCell(7).setCellValue(random.nextInt(10_000_000) / 100.0);
    row.createCell(8).setCellValue(random.nextInt(1000) * 500.0);
    row.createCell(9).setCellValue(random.nextInt(1200) / 10_000.0);
  }
}
