package io.sheetberg.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.alerts.Alerts;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CautionsTest extends SiteTest {
  private static final String WRONG_TOTAL = "Item,Amount\na,1\nb,2\nc,4\nTotal,9\n";

  @Test
  void aCautionIsInEveryOutputUntilItsCauseIsMended() throws IOException {
    site.drop("sales 2025-01.csv", WRONG_TOTAL);
    String line =
        "sales, sales 2025-01.csv: The file has the total 9 in B5, but its records add up to 7";

    assertThat(site.run("ingest").out()).containsOnlyOnce(line);
    assertThat(site.run("status").out()).containsOnlyOnce(line);
    assertThat(site.run("status", "--json").out()).contains("\"kind\":\"totals_mismatch\"");
    site.run("report", "--out", folder.resolve("report").toString());
    assertThat(Files.readString(folder.resolve("report/index.html"))).contains("add up to 7");

    site.deliver("sales 2025-01.csv", WRONG_TOTAL.replace('9', '7'));
    assertThat(site.run("status").out()).doesNotContain("disagree");
  }

  @Test
  void aGapIsAlertedOnceThoughNoEventRecordsIt() {
    site.deliver("sales 2025-01.csv", items("a,1"));
    site.deliver("sales 2025-03.csv", items("b,2"));
    List<String> sent = new ArrayList<>();

    for (int run = 0; run < 2; run++) {
      Alerts alerts =
          new Alerts(site.warehouse(), (subject, text) -> sent.add(text), Clock.systemUTC());
      alerts.note(status().cautions());
      alerts.send();
    }

    assertThat(sent).singleElement().asString().contains("period_missing in sales");
  }

  private WarehouseStatus status() {
    return WarehouseStatus.read(site.warehouse(), site.settings().config());
  }
}
