package io.sheetberg.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.samples.Books;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

/** Which table, column and period a file's rows get when no contract says. */
class FeedNamesTest extends SiteTest {
  @Test
  void blocksFollowTheirCaptionsOrHeadersInAnyOrder() {
    Random random = new Random(13);
    List<String> headers = List.of("Depot,Vans,Miles", "Team,Heads,Hours", "Item,Units,Cost");
    List<String> paths = new ArrayList<>();
    for (int month = 1; month <= 4; month++) {
      List<Integer> order = new ArrayList<>(month == 1 ? List.of(0, 2) : List.of(0, 1, 2));
      Collections.shuffle(order, random);
      for (String feed : List.of("pack", "bare")) {
        StringBuilder text = new StringBuilder();
        for (int block : order) {
          text.append(
              feed.equals("pack")
                  ? List.of("Vehicles", "Staff", "Spending").get(block) + "\n"
                  : "");
          text.append(headers.get(block)).append('\n');
          for (int row = 0; row < 3; row++) {
            text.append(
                "b%s r%s,%s,%s\n".formatted(block, row, random.nextInt(900), random.nextInt(900)));
          }
          text.append("\n\n");
        }
        paths.add(feed + " 2025-0" + month + ".csv");
        site.drop(paths.get(paths.size() - 1), text.toString());
      }
    }
    site.load(paths.toArray(String[]::new));

    assertThat(site.rows("pack_vehicles", "depot"))
        .hasSize(12)
        .allMatch(row -> row.startsWith("b0"));
    assertThat(site.rows("pack_staff", "team")).hasSize(9).allMatch(row -> row.startsWith("b1"));
    assertThat(site.rows("pack_spending", "item"))
        .hasSize(12)
        .allMatch(row -> row.startsWith("b2"));
    for (String table : List.of("bare", "bare_2", "bare_3")) {
      String first = site.table(table).schema().columns().get(0).name();
      assertThat(
              site.rows(table, first).stream()
                  .map(row -> row.substring(0, 2))
                  .collect(Collectors.toSet()))
          .hasSize(1);
    }
  }

  @Test
  void unrelatedSheetsWithDefaultNamesStayApartWhenTheyChangePlaces() throws IOException {
    book("Pack 2025-01.xlsx", "Item|Amount\na|1\nb|2", "Team|Heads\nx|3\ny|4");
    book("Pack 2025-02.xlsx", "Team|Heads\nx|5\ny|6", "Item|Amount\nc|7\nd|8");
    site.load("Pack 2025-01.xlsx", "Pack 2025-02.xlsx");

    assertThat(site.rows("pack", "item")).containsExactly("a", "b", "c", "d");
    assertThat(site.rows("pack_2", "heads")).containsExactly("3.0", "4.0", "5.0", "6.0");
  }

  @Test
  void aHeaderThatLosesItsSpacesIsTheSameColumnInOneBundleOrALaterOne() {
    site.drop("spend/2025-01.csv", "Payee,Net amount,Age 1-5\na,1,1\n");
    site.drop("spend/2025-02.csv", "PAYEE,NetAmount,Age 15\nb,2,2\n");
    site.load("spend/2025-01.csv", "spend/2025-02.csv");
    site.deliver("spend/2025-03.csv", "Pay ee,NETAMOUNT\nc,3\n");

    assertThat(site.rows("spend", "payee", "net_amount", "age_15"))
        .containsExactly("a|1.0|null", "b|2.0|2.0", "c|3.0|null");
  }

  @Test
  void februaryUnderAFixedNameDoesNotEraseJanuary() {
    site.deliver("2025/Debtors.csv", "Debtors as at 31 January 2025\n\nName,Owed\na,1\nb,2\n");
    site.deliver("2025/Debtors.csv", "Debtors as at 28 February 2025\n\nName,Owed\na,3\nb,4\n");

    assertThat(site.statuses()).containsExactly("2025/Debtors.csv|held");
    assertThat(site.rows("debtors", "source_period", "owed"))
        .containsExactly("2025-01-31|1.0", "2025-01-31|2.0");
  }

  @Test
  void aTitleThatContradictsTheNameIsShownUntilAContractSettlesIt() {
    site.deliver("Sales 2025-04.csv", "Sales for March 2025\n\nName,Sold\na,1\nb,2\n");

    assertThat(site.rows("sales", "source_period")).containsOnly("2025-04");
    assertThat(site.run("status").out()).contains("2025-03 by its title");

    site.configure("tables: {sales: {files: '*', period_from: title}}");
    site.run("replay");

    assertThat(site.rows("sales", "source_period")).containsOnly("2025-03");
    assertThat(site.run("status").out()).doesNotContain("by its title");
  }

  @Test
  void aTableOfTheFirstReleaseKeepsItsNameAndItsPeriodsUntilItIsReplayed() {
    String text = "Stock as at 14 March 2025\n\nItem,Units\na,%s\nb,%s\n";
    site.configure("tables: {stock_ytd: {files: '*', period_from: name}}");
    site.deliver("Stock YTD 2025-03.csv", text.formatted(1, 2));
    site.table("stock_ytd").updateProperties().remove(TableDefaults.READS_TITLES).commit();
    site.configure("");

    site.deliver("Stock YTD 2025-04.csv", text.replace("March", "April").formatted(3, 4));
    assertThat(site.rows("stock_ytd", "source_period"))
        .containsExactly("2025-03", "2025-03", "2025-04", "2025-04");

    site.run("replay");
    assertThat(site.rows("stock_ytd", "source_period"))
        .containsExactly("2025-03-14", "2025-03-14", "2025-04-14", "2025-04-14");
  }

  @Test
  void statusNamesLookAlikesAndMergesNone() {
    site.drop("Fees A7.csv", "Payee,Kind,Amount\na,x,1\n");
    site.drop("Fees K2.csv", "Payee,Kind,Amount\nb,x,2\n");
    site.drop("rent 2025-01.csv", "Flat,Rent\na,1\n");
    site.drop("rent 2025-02.csv", "Flat,Rent due\nb,2\n");
    site.load("Fees A7.csv", "Fees K2.csv", "rent 2025-01.csv", "rent 2025-02.csv");

    assertThat(site.run("status").out())
        .contains(
            "fees_a7 looks like one feed with fees_k2.", "Column rent_due looks like rent renamed");
    assertThat(site.rows("rent", "rent", "rent_due")).containsExactly("1.0|null", "null|2.0");
  }

  @Test
  void statusNamesTablesThatDifferByASerialNumber() {
    site.drop("statement_88213.csv", "Date,Amount\n2025-01-02,1\n2025-01-03,2\n");
    site.drop("statement_88390.csv", "Date,Amount\n2025-01-03,2\n2025-01-04,3\n");
    site.load("statement_88213.csv", "statement_88390.csv");

    assertThat(site.run("status").out())
        .contains("statement_88213 looks like one feed with statement_88390.");
  }

  private void book(String name, String first, String second) throws IOException {
    Workbook book = new XSSFWorkbook();
    Books.sheet(book, "Sheet1", first);
    Books.sheet(book, "Sheet2", second);
    Books.save(book, site.landing().resolve(name));
  }
}
