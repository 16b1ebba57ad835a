package io.sheetberg.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.samples.Books;
import io.sheetberg.testing.SiteTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

/** A file that is filed away keeps its contract, wherever it is read or shown. */
class MovedFilesTest extends SiteTest {
  @Test
  void aSheetIsDrawnUnderItsContract() throws IOException {
    site.configure("tables: {fees: {files: 'fees/*', columns: {fee: {type: long, maximum: 40}}}}");
    site.deliver("fees/fees 2025-07.csv", "Town,Fee\nLeeds,10\nYork,20\nHull,45\nTotal,80\n");
    fileAway("fees 2025-07.csv");

    assertThat(
            Jsoup.parse(report().resolve(HtmlReport.PAGE).toFile())
                .select("table.sheet tbody tr")
                .eachAttr("class"))
        .containsExactly("header", "record", "record", "invalid", "total");
  }

  @Test
  void aLockedFileStillGetsItsMarkedCopy() throws IOException {
    site.configure("tables: {fees: {files: 'fees/*', password_env: PATH, columns: {fee: long}}}");
    try (Workbook book = new XSSFWorkbook()) {
      Books.sheet(book, "Fees", "Town|Fee\nLeeds|10\nYork|ten\nHull|30");
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      book.write(bytes);
      Path fees = Files.createDirectory(site.landing().resolve("fees"));
      PasswordProtection.write(bytes.toByteArray(), Trouble.PASSWORD, fees.resolve("fees.xlsx"));
    }
    site.load("fees/fees.xlsx");
    fileAway("fees.xlsx");

    assertThat(report().resolve("senders/archive/fees.xlsx")).exists();
  }

  @Test
  void aHeldFileStaysACautionOfItsTableAndIsReplayedWithIt() throws IOException {
    site.configure("tables: {levies: {files: 'fees/*', columns: {levy: {required: true}}}}");
    site.deliver("fees/fees.csv", "Town,Fee\nLeeds,10\nYork,20\n");
    move("fees.csv");

    assertThat(
            WarehouseStatus.read(site.warehouse(), site.settings().config())
                .cautionsOf(List.of("levies")))
        .extracting(Caution::kind, Caution::file)
        .containsExactly(tuple(CautionKind.FILE_HELD, "archive/fees.csv"));

    site.configure("tables: {levies: {files: 'fees/*', columns: {levy: {aliases: Fee}}}}");
    site.run("replay", "--table", "levies");

    assertThat(site.rows("levies", "source_file", "town"))
        .containsExactly("archive/fees.csv|Leeds", "archive/fees.csv|York");
  }

  private void fileAway(String name) throws IOException {
    move(name);
    assertThat(site.statuses()).contains("archive/" + name + "|loaded");
  }

  private void move(String name) throws IOException {
    Path archive = Files.createDirectory(site.landing().resolve("archive"));
    Files.move(site.landing().resolve("fees").resolve(name), archive.resolve(name));
    site.load("archive/" + name);
  }

  private Path report() {
    Path out = folder.resolve("report");
    assertThat(site.run("report", "--out", out.toString()).status()).isZero();
    return out;
  }
}
