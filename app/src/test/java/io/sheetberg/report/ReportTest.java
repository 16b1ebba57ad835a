package io.sheetberg.report;

import static io.sheetberg.samples.Books.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import io.sheetberg.testing.CommandResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the last step of mending changes the warehouse, and no other test depends on it. */
class ReportTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private static Trouble trouble;
  private static Path report;
  private static Document page;

  @BeforeAll
  static void writeReport(@TempDir Path folder) throws IOException {
    trouble = new Trouble(folder);
    trouble.load(MARKUP);
    report = trouble.report("report");
    page = Jsoup.parse(report.resolve(HtmlReport.PAGE).toFile());
  }

  @Test
  void theGridShowsEachPeriodsState() {
    Element grid = section("Tables by period");

    assertThat(grid.select("thead th").eachText()).startsWith("table", "2025-01").hasSize(9);
    assertThat(grid.select("td").eachText())
        .containsExactly("3", "3", "missing", "1", "held", "failed", "3", "3");
    assertThat(section("Rows over time").select("svg g")).hasSize(8);
    assertThat(section("Waiting for a person").text()).contains("The file is empty.");
  }

  @Test
  void showsErrorsDriftAndTotals() {
    assertThat(section("Commonest errors").select("tbody tr").text())
        .startsWith("fees.fee type 8 4 ");
    assertThat(section("Column drift").select("tbody tr").eachText())
        .containsExactly("img_src_x_onerror_alert_1 empty filled empty");
    assertThat(section("Totals checks").text()).contains("1 mismatch");
  }

  @Test
  void leadsWithWhatNeedsAPersonAndFoldsTheRest() {
    assertThat(page.select("section > h2").eachText())
        .containsExactly("Waiting for a person", "Cautions", "For the senders", "Tables by period");
    assertThat(page.select("section > details:not([open]) > summary > h2").eachText())
        .containsExactly(
            "Rows over time",
            "Column drift",
            "Commonest errors",
            "Totals checks",
            "Doubtful sheets");
    assertThat(page.text()).containsOnlyOnce("the total 80 in B5, but its records add up to 75");
    assertThat(section("Tables by period").select("td").get(6).attr("title"))
        .contains("Totals that disagree");
  }

  @Test
  void aLongNameMayBreakOnlyBetweenItsWords() {
    Element name =
        Html.add(new Element("p"), "b", "", "in sc_teachers_by_race_and_school_district");

    assertThat(name.html()).startsWith("in sc_<wbr>teachers_<wbr>by_<wbr>race_<wbr>");
  }

  @Test
  void drawsDoubtfulSheetsByRole() {
    Element sheets = section("Doubtful sheets");

    assertThat(sheets.select("summary > b").eachText())
        .containsExactly("fees/fees 2025-05.csv", "fees/fees 2025-07.csv");
    assertThat(sheets.select("details").last().select("tbody tr").eachAttr("class"))
        .containsExactly("header", "record", "record", "record", "total");
  }

  @Test
  void usersTextStaysText() throws IOException {
    assertThat(page.text()).contains(MARKUP);
    assertThat(page.select("img, script, link, [onerror], [style]")).isEmpty();
    try (Workbook list = Books.open(report.resolve("lists/fees/fees 2025-04.csv.xlsx"))) {
      assertThat(cell(list.getSheetAt(0), "C5")).hasToString("B4");
      assertThat(cell(list.getSheetAt(0), "E5").getCellType()).isEqualTo(CellType.STRING);
      assertThat(cell(list.getSheetAt(0), "E5")).hasToString("=1+1");
    }
  }

  @Test
  void aLockedFilesCopyKeepsItsPassword() throws IOException {
    Path copy = report.resolve("senders/fees/fees 2025-08.xlsx");
    Path withoutPassword = trouble.folder().resolve("bare");
    trouble.session().output("report", "--out", withoutPassword);

    assertThatThrownBy(() -> Books.open(copy))
        .isInstanceOf(EncryptedDocumentException.class)
        .hasMessageContaining("no password was supplied");
    try (Workbook book = WorkbookFactory.create(copy.toFile(), Trouble.PASSWORD, true)) {
      assertThat(authors(book.getSheetAt(0))).containsEntry("B4", "Sheetberg");
    }
    assertThat(withoutPassword).isDirectoryRecursivelyContaining("glob:**2025-04*");
    assertThat(withoutPassword.resolve("senders/fees/fees 2025-08.xlsx")).doesNotExist();
    assertThat(withoutPassword.resolve("lists/fees/fees 2025-08.xlsx.xlsx")).doesNotExist();
  }

  @Test
  void aMendedCopyReplacesTheFileAndItsMarksAreNoData() throws IOException {
    Path out = trouble.report("mending");
    String xlsx = "fees/fees 2025-01.xlsx";
    String xls = "fees/fees 2025-02.xls";
    for (String name : List.of(xlsx, xls)) {
      Books.edit(
          out.resolve("senders").resolve(name),
          trouble.landing(name),
          book -> {
            Sheet sheet = book.getSheetAt(0);
            assertThat(authors(sheet))
                .isEqualTo(Map.of("B3", "Accounts", "C3", "Sheetberg", "B4", "Sheetberg"));
            assertThat(cell(sheet, "C3").getCellComment().getString().getString())
                .contains("B3", "\"ten\" is not a");
            assertThat(sheet.getSheetConditionalFormatting().getNumConditionalFormattings())
                .isEqualTo(2);
            cell(sheet, "B3").setCellValue(10);
            cell(sheet, "B4").setCellValue(name.equals(xls) ? 3 : 2.5);
          });
    }

    trouble.ingest();
    trouble.report("mending");

    Session session = trouble.session();
    assertThat(
            session.rows(
                "select source_period, sum(fee) from fees where source_period < '2025-03' group by 1 order by 1"))
        .containsExactly("2025-01,181", "2025-02,284");
    assertThat(session.rows("select author, content, count(*) from ingest_comments group by all"))
        .containsExactly("Accounts,By phone,3");
    assertThat(out.resolve("senders").resolve(xls)).doesNotExist();
    try (Workbook again = Books.open(out.resolve("senders").resolve(xlsx))) {
      assertThat(authors(again.getSheetAt(0)))
          .isEqualTo(Map.of("B3", "Accounts", "B4", "Sheetberg"));
      assertThat(again.getSheetAt(0).getSheetConditionalFormatting().getNumConditionalFormattings())
          .isOne();
    }
  }

  @Test
  void refusesToWriteIntoTheLandingArea() {
    CommandResult outcome = trouble.session().run("report", "--out", trouble.landing("report"));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("would mix with the landing area");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../a.xlsx", "/a.xlsx", "a/../../../b", "..\\..\\a.xlsx", "a//.. /b"})
  void aPathCannotLeaveTheFolder(String path) {
    Path copy = report.resolve(SenderCopies.confined(path));

    assertThat(copy.normalize()).isEqualTo(copy).startsWithRaw(report);
    assertThat(SenderCopies.confined(path)).doesNotContain("\\");
  }

  private static Element section(String title) {
    return page.expectFirst("section:has(h2:contains(" + title + "))");
  }

  private static Map<String, String> authors(Sheet sheet) {
    Map<String, String> authors = new TreeMap<>();
    sheet
        .getCellComments()
        .forEach((at, comment) -> authors.put(at.toString(), comment.getAuthor()));
    return authors;
  }
}
