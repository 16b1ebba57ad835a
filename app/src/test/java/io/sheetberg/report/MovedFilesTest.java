package io.sheetberg.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Books;
import io.sheetberg.testing.SiteTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

/** A file that is filed away keeps its contract, in the report as in the tables. */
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

  private void fileAway(String name) throws IOException {
    Path archive = Files.createDirectory(site.landing().resolve("archive"));
    Files.move(site.landing().resolve("fees").resolve(name), archive.resolve(name));
    site.load("archive/" + name);
    assertThat(site.statuses()).contains("archive/" + name + "|loaded");
  }

  private Path report() {
    Path out = folder.resolve("report");
    assertThat(site.run("report", "--out", out.toString()).status()).isZero();
    return out;
  }
}
