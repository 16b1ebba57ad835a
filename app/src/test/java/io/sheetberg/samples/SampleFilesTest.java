package io.sheetberg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.contract.Manual;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleFilesTest {
  @TempDir Path folder;

  @Test
  void loadUnderTheExampleContracts() {
    Session session = new Session(folder);

    session.output("ingest", "--config", Session.TESTDATA.resolve("contracts/sheetberg.yaml"));

    assertThat(
            session.rows(
                "select (select sum(amount) from sales), (select sum(charge) from freight), sum(amount) from costs where site = 'Roastery' and scenario = 'Actual'"))
        .containsExactly("132143.80,33594.60,236695.50");
  }

  /** Each query is in a block of commands, and what it prints is in the next block. */
  @ParameterizedTest
  @CsvSource({"../README.md, 1", "getting-started.md, 2"})
  void giveWhatThePagesShow(String page, int queries) {
    Session session = new Session(folder);
    Manual manual = Manual.page(page);
    session.output("ingest", Session.TESTDATA.resolve("landing"));

    assertThat(manual.matches("(?m)^\\./sheetberg sql '(.*)'$"))
        .hasSize(queries)
        .allSatisfy(sql -> assertThat(manual.blocks("text")).contains(session.output("sql", sql)));
  }

  @Test
  void loadWithNoConfiguration() throws IOException {
    Session session = new Session(folder);

    String summary = session.output("ingest", Session.TESTDATA.resolve("landing"));

    assertThat(Manual.page("getting-started.md").blocks("text")).contains(summary);
    assertThat(
            session.rows(
                """
                select 'sales', count(*), round(sum(amount), 2) from sales
                union all select 'freight', count(*), round(sum(charge), 2) from freight
                union all select 'costs', count(*), sum(roastery_actual) from finance_costs
                """))
        .containsExactlyInAnyOrder("sales,212,132605.8", "freight,40,33594.6", "costs,10,236695.5");
    assertThat(
            session.rows(
                "select source_period, rows_invalid, cells_unread from ingest_sheets where rows_invalid + cells_unread > 0 order by 1"))
        .containsExactly("2025-03,0,1", "2025-07,1,0");
    assertThat(
            session.rows(
                "select invoice_no, source_unread['date'] from sales where source_unread is not null"))
        .containsExactly("INV-3007,32/03/2025");
    assertThat(session.output("status")).contains("sales has no file for: 2025-04.");

    session.output("report", "--out", folder.resolve("report"));
    try (Workbook copy = Books.open(folder.resolve("report/senders/sales/Sales_2025-03.xlsx"))) {
      assertThat(copy.getSheetAt(0).getCellComment(new CellAddress("B11")).getString().getString())
          .contains("32/03/2025", "is not a date");
    }
  }
}
