package io.sheetberg.container;

import static io.sheetberg.container.Parcels.mail;
import static io.sheetberg.container.Parcels.outlook;
import static io.sheetberg.container.Parcels.zip;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Session;
import io.sheetberg.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Zips and e-mails, from the landing area to the tables. */
class ContainerLoadTest {
  private static final String ROWS =
      "select source_file, source_period, sum(amount) from sales group by all order by all";

  @TempDir Path folder;

  @Test
  void aNewVersionReplacesAllThatTheOldOneBrought() throws IOException {
    Session session = new Session(folder);
    Path config =
        Files.writeString(folder.resolve("sheetberg.yaml"), "tables: {sales: {files: '**'}}");
    drop(
        "pack.zip",
        zip(
            "Sales 2025-01.csv",
            sales(1),
            "Sales 2025-02.csv",
            sales(2),
            "Sales 2025-03.csv",
            sales(3),
            "bad.xlsx",
            new byte[100]));
    drop("k3j2h1", mail("Sales 2025-04.csv", sales(4), "logo.png", "x"));
    drop("May 2025.msg", outlook("Sales.csv", sales(5)));
    assertThat(session.run("ingest", folder.resolve("landing"), "--config", config).status())
        .isOne();
    assertThat(session.rows(ROWS))
        .containsExactly(
            "May 2025.msg/Sales.csv,2025-05,105",
            "k3j2h1.eml/Sales 2025-04.csv,2025-04,104",
            "pack.zip/Sales 2025-01.csv,2025-01,101",
            "pack.zip/Sales 2025-02.csv,2025-02,102",
            "pack.zip/Sales 2025-03.csv,2025-03,103");
    assertThat(session.rows("select message from ingest_events where kind = 'member_passed_over'"))
        .singleElement()
        .asString()
        .contains("k3j2h1.eml/logo.png");

    drop("pack.zip", zip("Sales 2025-01.csv", sales(1), "Sales 2025-02.csv", sales(7)));
    session.output("ingest", "--config", config);
    session.output("retract", "k3j2h1");
    session.output("replay", "--config", config);

    assertThat(session.rows(ROWS))
        .containsExactly(
            "May 2025.msg/Sales.csv,2025-05,105",
            "pack.zip/Sales 2025-01.csv,2025-01,101",
            "pack.zip/Sales 2025-02.csv,2025-02,107");
    assertThat(session.output("inspect", "--json", folder.resolve("landing/pack.zip")).lines())
        .hasSize(2)
        .last()
        .asString()
        .contains("pack.zip/Sales 2025-02.csv");
  }

  @Test
  void aHeldMemberIsTriedAgainWhenTheConfigurationChanges() throws IOException {
    try (Site site = new Site(folder)) {
      String contract = "tables: {sales: {files: '**', columns: {total: {required: true%s}}}}";
      site.configure(contract.formatted(""));
      drop("pack.zip", zip("Sales 2025-01.csv", sales(1)));
      assertThat(site.run("ingest", site.landing().toString()).status()).isOne();

      site.configure(contract.formatted(", aliases: Amount"));

      assertThat(site.run("ingest").status()).isZero();
      assertThat(site.rows("sales", "total")).containsExactlyInAnyOrder("100.0", "1.0");
    }
  }

  @Test
  void aMemberThatComesInTwoContainersCountsOnce() throws IOException {
    try (Site site = new Site(folder)) {
      drop("a.eml", mail("Sales 2025-01.csv", sales(1)));
      site.load("a.eml");
      drop("b.zip", zip("Sales 2025-01.csv", sales(1)));
      site.load("b.zip");

      assertThat(site.statuses())
          .contains("a.eml/Sales 2025-01.csv|loaded", "b.zip/Sales 2025-01.csv|duplicate");
    }
  }

  private static String sales(int amount) {
    return "Customer,Amount\nAcme " + amount + ",100\nBolt " + amount + "," + amount + "\n";
  }

  private void drop(String name, byte[] bytes) throws IOException {
    Path file = Files.createDirectories(folder.resolve("landing")).resolve(name);
    Files.write(file, bytes);
  }
}
