package io.sheetberg.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Books;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.Site;
import io.sheetberg.testing.StoredBytes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants a word in every sensitive or left-out cell, and searches all that Sheetberg writes. */
class PersonalDataTest {
  private static final String PLANTED = "zqplanted";
  private static final String CONFIG =
      """
      tables:
        staff:
          files: "staff*"
          raw: true
          key: email
          revisions: append
          max_invalid: 1
          columns:
            email: {sensitive: hash, aliases: Mail, pattern: '.+@.+'}
            name: string
            born: {type: date, sensitive: drop}
            salary: double
          checks: {paid: 'email == "" || salary > 0'}
          skip_when: name == "TEST"
        visits:
          files: "visits*"
          raw: true
          new_columns: ignore
          max_invalid: 1
          columns: {ward: string, days: long}
        calls:
          files: "calls*"
          key: caller
          mode: upsert
          history: true
          split: {Contact: {separator: /, into: [phone, town]}}
          columns:
            caller: {sensitive: hash}
            phone: {sensitive: drop}
            town: string
            minutes: long
            agent: {label: Agent, sensitive: hash}
      """;
  private static final String STAFF =
      """
      Email|Name|Born|Salary
      #1@example.com|Ann Public|1980-01-02|100
      #2@example.com|Bo|# day|200
      #3.example.com|Cy|1982-01-02|300
      #4@example.com|Di|1983-01-02|-400
      #1@example.com|Ed|1984-01-02|500
      #6@example.com|TEST|1985-01-02|600
      #7@example.com|Flo|1986-01-02|ask
      Total|||9999
      # is on leave|||
      """;

  @TempDir Path folder;

  @Test
  void noByteOutsideTheArchiveHasAPlantedValue() throws Exception {
    try (Site site = new Site(folder)) {
      site.configure(CONFIG);
      Books.save(staffBook(), site.landing().resolve("staff 2025-01.xlsx"));
      drop(
          site,
          "staff 2025-02.csv",
          "Email,Name,Born,Salary\n#1@example.com,Ann,1980-01-02,110\n#8@example.com,Gus,1987-01-02,1,#,x\n#9@example.com,Hal,1988-01-02,120\n");
      drop(
          site,
          "staff 2025-03.csv",
          "E-post,Name,Born,Salary\n#1@example.com,Ann,1980-01-02,130\n");
      drop(site, "staff 2025-04.csv", "#1@example.com,Ann,x,y\n#2@example.com,Bo,1,2\n");
      drop(
          site,
          "staff 2025-05.jsonl",
          "{\"email\": \"#1@example.com\", \"name\": \"Ann\", \"born\": null, \"salary\": 7}\n{\"email\": #}\n");
      drop(
          site,
          "staff 2025-06.csv",
          "Email,Name,Born,Salary,Mail\n#1@example.com,Ann,,5,#2@example.com\n");
      drop(site, "visits.csv", "Ward,Patient,Days\nA,#1,3\nB,#2,long\nC,#3,5\nTotal,#,8\n");
      drop(site, "staff 2025-07.json", "[{\"email\": \"a@b\", \"name\": \"Al\"},\n{\"email\": #}]");
      drop(
          site,
          "staff 2025-08.csv",
          "Email,Name,Born,Salary\n\"#1@example.com,Ann,,5\n#2@example.com,Bo,,6\n");
      drop(site, "visits 2.csv", "Ward,Patient,Days,,,\nD,#4,3,,,\nE,#5,9,,,ring #\nF,#6,7,,,\n");
      drop(site, "visits 3.csv", "G,#7,few\nH,#8,4\nI,#9,6\n");
      Books.save(callsBook(), site.landing().resolve("calls 2025-01.xlsx"));
      CommandResult ingest = site.run("ingest", site.landing().toString());
      StringBuilder told =
          new StringBuilder(ingest.out() + ingest.err() + site.run("status").out());
      assertThat(site.run("report", "--out", folder.resolve("report").toString()).status())
          .isZero();
      new Alerts(
              site.warehouse(),
              (subject, message) -> told.append("ALERT " + subject + message),
              () -> Instant.EPOCH)
          .send();

      assertThat(told)
          .contains("ALERT", "lacks the sensitive column email")
          .doesNotContain(PLANTED);
      assertThat(StoredBytes.filesWith(folder, PLANTED))
          .isNotEmpty()
          .allMatch(file -> file.contains("/archive/"));
      // The search does see into data files and manifests.
      assertThat(StoredBytes.filesWith(folder, "Ann Public"))
          .anyMatch(file -> file.endsWith(".parquet"));
      assertThat(StoredBytes.filesWith(folder, "staff 2025-01"))
          .anyMatch(file -> file.endsWith(".avro"));
      assertThat(site.table("staff").schema().findField("born")).isNull();
      assertThat(site.rows("staff_invalid", "source_row")).hasSize(8);
      assertThat(site.rows("calls", "town")).contains("York", "Hull", "null");
      // One person has one hash in every file, so tables can still be joined and counted.
      assertThat(site.rows("staff", "email"))
          .hasSize(5)
          .allMatch(hash -> hash.matches("[0-9a-f]{64}"));
      assertThat(Set.copyOf(site.rows("staff", "email"))).hasSize(3);
    }
  }

  private static Workbook staffBook() {
    Workbook book = new XSSFWorkbook();
    Sheet sheet = Books.sheet(book, "Staff", STAFF.replace("#", PLANTED));
    Comment comment =
        sheet
            .createDrawingPatriarch()
            .createCellComment(new XSSFClientAnchor(0, 0, 0, 0, 0, 1, 2, 3));
    comment.setString(book.getCreationHelper().createRichTextString("was " + PLANTED));
    Books.sheet(book, "Leavers", "Contact|Left\n#a|2024\n#b|2023\n".replace("#", PLANTED));
    return book;
  }

  /** A name alone in its row looks like the label of a section. */
  private static Workbook callsBook() {
    Workbook book = new XSSFWorkbook();
    Books.sheet(
        book,
        "Calls",
        """
   Agent:|#a

   Caller|Contact|Minutes|Cost
   #1|||
   #2|#/York|4|10
   #3|# York|7|25
   #1 Total||11|35
   #4|||
   #5|#/Hull|2|3
   #6|#/Bath|6|9
   #4 Total||8|12
   """
            .replace("#", PLANTED));
    return book;
  }

  private static void drop(Site site, String name, String text) {
    site.drop(name, text.replace("#", PLANTED));
  }
}
