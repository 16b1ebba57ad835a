package io.sheetberg.draft;

import static io.sheetberg.draft.Landing.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.re2j.Matcher;
import io.sheetberg.contract.ColumnSource;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.contract.Contract;
import io.sheetberg.samples.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextProposerTest {
  private static final String LINES = table("Line|Units|Amount", n -> "L" + n + "|2|" + n * 7 % 11);

  @TempDir Path folder;
  private Landing landing;

  @BeforeEach
  void makeLanding() {
    landing = new Landing(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Sales_@_2025-01.csv      | North,South                 | region  | Sales_New Wales_2026-02.csv     | New Wales
      Sales @ March 2025.csv   | North East,West             | region  | Sales Far North April 2025.csv  | Far North
      2025-01 Umsatz @.csv     | Nord,Süd,Ost                | region  | 2025-02 Umsatz West.xlsx        | West
      @/Stock 2025-01.csv      | France,Spain                | country | Costa Rica/Stock 2025-02.csv    | Costa Rica
      @ Returns Jan 2025.csv   | Leeds,York,Hull,Milton Park | sender  | Ely Returns Feb 2025.csv        | Ely
      in/Shop (@) 2025-01.csv  | Paris,Berlin                | city    | in/Shop (St. Ives) 2025-02.csv  | St. Ives
      Jan 2025.zip/Fees @.csv  | North,South                 | region  | Feb 2025.zip/Fees East.csv      | East
      Till @ 2025-01.csv       | A12,B7,C30,D41              | sender  | Till E5 2025-02.csv             | E5
      """)
  void theWordsThatTellFilesApartBecomeAColumn(
      String name, String senders, String column, String later, String words) throws IOException {
    for (String sender : senders.split(",", -1)) {
      landing.csv(name.replace("@", sender), "Line|Amount", n -> "L" + n + "|" + n);
    }

    Contract contract = Iterables.getOnlyElement(landing.config().contracts().values());

    assertThat(contract.columns()).containsOnlyKeys("line", "amount", column);
    Matcher match =
        ((ColumnSource.TextSearch) contract.columns().get(column).source())
            .pattern()
            .matcher(later);
    assertThat(match.find()).isTrue();
    assertThat(match.group(1)).isEqualTo(words);
  }

  @Test
  void wordsThatMayBeMeasuresKeepTheirTablesApart() throws IOException {
    for (String kind : List.of("Imports", "Exports")) {
      landing.csv("Trade " + kind + " 2025.csv", "Line|Amount", n -> "L" + n + "|" + n);
    }

    assertThat(landing.config().contracts()).containsOnlyKeys("trade_imports", "trade_exports");
    assertThat(landing.prose()).contains("A column with `in_path: ");
  }

  @Test
  void aNameThatOnlyChangedOverTimeGivesNoColumn() throws IOException {
    landing.csv("Fees old 2024.csv", "Line|Amount", n -> "L" + n + "|" + n);
    landing.csv("Fees new 2025.csv", "Line|Amount", n -> "L" + n + "|" + n);

    assertThat(landing.yaml()).doesNotContain("in_path");
  }

  @Test
  void labelsWhoseValuesVaryBecomeColumnsAlsoThroughTheMatrix() throws IOException {
    landing.xlsx(
        "Return 2025-01.xlsx",
        "R",
        "Entity:|Acme Ltd\nForm:|C1\nPrepared by:|Ann\nStand:|31 January 2025\nRate:|1.5\n\n"
            + LINES);
    landing.xlsx(
        "Return 2025-02.xlsx",
        "R",
        "Form:|C1\nPrepared by:|Bo\nStand:|28 February 2025\nRate:|1.7\nENTITY: Bolt plc\n\n"
            + LINES);
    Session session = new Session(folder);
    Path matrix = folder.resolve("matrix.xlsx");

    Contract contract = contract(session.output("draft", landing.path(), "--matrix", matrix));

    assertThat(contract.columns()).containsOnlyKeys("line", "units", "amount", "entity");
    assertThat(contract(session.output("draft", "--from-matrix", matrix)).fingerprint())
        .isEqualTo(contract.fingerprint());
  }

  @Test
  void tabsOfRegionsWithMonthsAcrossAreOneTableInWhichEachRegionCounts() throws IOException {
    String months = table("Account|Jan 2025|Feb 2025", n -> "A" + n + "|" + n + "|" + n * n);
    landing.xlsx("Costs.xlsx", "North", months, "South", months.replace("A1|1|", "A1|5|"));
    Session session = new Session(folder);
    Path config = Files.writeString(folder.resolve("sheetberg.yaml"), landing.yaml());

    session.output("ingest", landing.path(), "--config", config);

    assertThat(
            session.rows(
                "select region, sum(amount) from costs where period = '2025-01' group by 1 order by 1"))
        .containsExactly("North,78.00", "South,82.00");
  }

  @Test
  void aColumnThatAddsUpTheMonthsIsKnownByItsFigures() throws IOException {
    landing.csv(
        "Costs 2025-02.csv",
        "Account|Jan|Feb|Altogether",
        n -> "A%s|%s|%s|%s".formatted(n, n * 137, n * n + 91, n * 137 + n * n + 91));

    assertThat(contract(landing.yaml()).unpivot()).isNotNull();
    assertThat(landing.prose()).contains("give no records: \"Altogether\"");
  }

  @Test
  void monthsAcrossDoNotMakeUnrelatedSheetsOneTable() throws IOException {
    for (String name : List.of("Account", "Depot", "Product", "Team", "")) {
      landing.csv("By " + name + " 2025.csv", name + "|Jan|Feb", n -> name + "x" + n + "|7|" + n);
    }

    assertThat(landing.config().contracts()).hasSize(5);
  }

  private static Contract contract(String yaml) {
    return Iterables.getOnlyElement(ConfigLoader.parse(yaml, "draft").contracts().values());
  }
}
