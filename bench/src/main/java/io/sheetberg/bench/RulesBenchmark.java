package io.sheetberg.bench;

import io.sheetberg.conform.Delivery;
import io.sheetberg.conform.FileConformer;
import io.sheetberg.conform.InvalidRecord;
import io.sheetberg.conform.KnownColumns;
import io.sheetberg.conform.RecordBatch;
import io.sheetberg.conform.Secrets;
import io.sheetberg.conform.SheetSink;
import io.sheetberg.conform.Target;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.workbook.Comment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/**
 * What five ordinary rules cost over types alone, from an xlsx to typed records. Writing Parquet is
 * left out, so a whole load pays a smaller share.
 */
final class RulesBenchmark {
  private static final int RECORDS = 200_000;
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
  private static final String TYPES =
      """
      tables:
        loans:
          files: "*"
          columns:
            customer: string
            branch: string
            opened_on: date
            closed_on: date
            term: long
            limit: "decimal(18,2)"
            rate: double
      """;
  private static final String NO_RULES =
      """
            account_no: string
            balance: "decimal(18,2)"
            status: string
      """;
  private static final String FIVE_RULES =
      """
            account_no: {type: string, required: true, pattern: '\\d{10}'}
            balance: {type: "decimal(18,2)", minimum: 0}
            status: {type: string, enum: [open, closed]}
          checks:
            closed_after_opened: closed_on >= opened_on
      """;

  private RulesBenchmark() {}

  static void run() throws Exception {
    Path file = Inputs.cached("loans.xlsx", RulesBenchmark::write);
    new Race<Long>("rules, valid records")
        .enter("types alone", load(file, TYPES + NO_RULES))
        .enter("types and five rules", load(file, TYPES + FIVE_RULES))
        .run();
  }

  private static Callable<Long> load(Path file, String yaml) {
    FileConformer conformer =
        new FileConformer(ConfigLoader.parse(yaml, "benchmark"), Secrets.NONE, Runnable::run);
    Delivery delivery = new Delivery(file, "loans.xlsx", false);
    return () ->
        conformer
            .conform(delivery, KnownColumns.NONE, sheet -> new Nowhere())
            .sheets()
            .get(0)
            .rowsValid();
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

  private static final class Nowhere implements SheetSink {
    @Override
    public void records(RecordBatch batch) {}

    @Override
    public void invalid(Target target, InvalidRecord record) {}

    @Override
    public void skipped(int row, String kind, String content) {}

    @Override
    public void comment(Comment comment) {}

    @Override
    public void keep() {}

    @Override
    public void discard() {}
  }
}
