package io.sheetberg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandLineTest extends SiteTest {
  @Test
  void ingestLoadsWhatItCanAndNamesTheRest() {
    site.drop("sales/Sales_2025-01.csv", items("a,1"));
    site.drop("sales/Sales_2025-04.csv", items("b,2"));
    site.drop("sales/~$Sales_2025-04.csv", "lock");
    site.drop("sales/Sales_2025-05.csv.part", "half");
    site.drop("scan.pdf", "%PDF-1.7\n");

    CommandResult first = site.run("ingest");

    assertThat(first.status()).isEqualTo(1);
    assertThat(first.out())
        .contains("2 loaded, 1 failed", "2025-01 to 2025-04", "failed scan.pdf: ");
    assertThat(site.run("status").out()).contains("sales has no file for: 2025-02; 2025-03.");
    assertThat(site.run("status", "--json").out())
        .contains("\"missing_periods\":[\"2025-02\",\"2025-03\"]");

    site.delete("scan.pdf");
    assertThat(site.run("ingest"))
        .isEqualTo(new CommandResult(0, "Nothing is new or changed among 2 files.\n", ""));
    assertThat(site.table("ingest_files").snapshots()).hasSizeLessThan(3);
  }

  @Test
  void anEmptyOrMissingLandingFolderSaysSo() {
    assertThat(site.run("ingest").out()).startsWith("There are no files in ");

    CommandResult missing = site.run("ingest", folder.resolve("lading").toString());

    assertThat(missing.status()).isEqualTo(2);
    assertThat(missing.err()).contains("lading does not exist");
  }

  @Test
  void aWarehouseInsideTheLandingFolderIsNotInput() throws IOException {
    Files.writeString(site.configFile(), "landing: landing\nwarehouse: landing/lake\n");
    site.drop("s.csv", items("a,1"));

    assertThat(site.run("ingest").out()).startsWith("Files: 1 loaded.");
    assertThat(site.run("ingest").out()).startsWith("Nothing is new or changed among 1 file.");
  }

  @Test
  void anotherLandingFolderIsRefusedUntilItIsNamedOrSaidToHaveMoved() throws IOException {
    site.deliver("report.csv", items("a,1"));
    Path other = Files.createDirectory(folder.resolve("other"));
    Files.writeString(other.resolve("report.csv"), items("b,2"));
    assertThat(site.run("ingest", other.toString()).err())
        .contains("moved_from", "name: NAME", "--warehouse");

    Files.writeString(
        site.configFile(), "warehouse: lake\nlanding: {location: other, name: north}\n");
    assertThat(site.run("ingest").status()).isZero();
    Files.move(other, folder.resolve("moved"));
    Files.writeString(
        site.configFile(),
        "warehouse: lake\nlanding: {location: moved, name: north, moved_from: other}\n");
    assertThat(site.run("ingest").out()).startsWith("Nothing is new");

    assertThat(site.statuses()).containsExactly("north/report.csv|loaded", "report.csv|loaded");
  }

  @Test
  void sqlKeepsUsersTextAsTextInEveryFormat() {
    site.deliver(
        "s.csv", "Item,Amount,Seen\n=1+1,-2.5,2025-03-30 02:30\nred\033[31m,3,2025-03-31 00:00\n");
    String query = "select item, amount, seen from s order by source_row";

    assertThat(site.run("sql", "--format", "csv", query).out())
        .isEqualTo(
            "item,amount,seen\n'=1+1,-2.5,2025-03-30 02:30:00\nred\\u001b[31m,3,2025-03-31 00:00:00\n");
    assertThat(site.run("sql", "--format", "json", query).out())
        .startsWith("{\"item\":\"=1+1\",\"amount\":-2.5,\"seen\":\"2025-03-30 02:30:00\"}\n")
        .doesNotContain("\033");
    assertThat(site.run("sql", query).out()).contains("=1+1").doesNotContain("\033");
  }

  @Test
  void mistakesAreWrongUsageWithAHint() {
    site.deliver("sales.csv", items("a,1"));

    assertThat(site.run("sql", "select * from sale"))
        .extracting(CommandResult::status)
        .isEqualTo(2);
    assertThat(site.run("sql", "select * from sale").err()).contains("sales_invalid");
    assertThat(site.run("retract", "sale.csv").err()).contains("Did you mean sales.csv?");
    assertThat(site.run("replay", "--table", "nothing").err()).contains("No loaded file matches");
    assertThat(site.run("watch", "--interval", "soon").err()).contains("500ms, 2s");
  }

  @Test
  void inspectNamesTablesAsIngestWould() throws IOException {
    site.drop("north/costs.csv", items("a,1"));
    Path outside = Files.writeString(folder.resolve("costs.csv"), items("a,1"));

    CommandResult outcome =
        site.run(
            "inspect",
            "--json",
            site.landing().resolve("north/costs.csv").toString(),
            outside.toString(),
            "none.xlsx");

    assertThat(outcome.out()).containsSubsequence("\"north_costs\"", "\"costs\"", "\"error\"");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void aFeedOfQuarterEndsMissesOnlyQuarterEnds() {
    for (String month : List.of("2024-03", "2024-06", "2024-12")) {
      site.drop("sales_" + month + ".csv", items("a,1"));
    }
    site.run("ingest");

    assertThat(site.run("status").out()).contains("sales has no file for: 2024-09.");
  }

  @Test
  void inspectReadsASpanByTheNamesBesideIt() {
    site.drop("roll 2011-12.csv", items("a,1"));
    String file = site.landing().resolve("roll 2011-12.csv").toString();
    assertThat(site.run("inspect", file).out()).contains("period 2011-12");

    site.drop("roll 2018-19.csv", items("b,2"));
    assertThat(site.run("inspect", file).out()).contains("period FY2012");
  }
}
