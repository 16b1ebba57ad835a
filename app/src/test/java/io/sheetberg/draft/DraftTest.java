package io.sheetberg.draft;

import static io.sheetberg.draft.Landing.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.samples.Books;
import io.sheetberg.samples.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
  @TempDir Path folder;
  private Landing landing;

  @BeforeEach
  void makeLanding() {
    landing = new Landing(folder);
  }

  @Test
  void draftIngestAndOneQueryGiveTheWholeHistory() throws IOException {
    List<String> names = List.of("LN_202301", "Loan book Feb-23", "2023/Loans March");
    List<String> headers =
        List.of(
            "ACCOUNT_NO|CUSTOMER|BALANCE|Status",
            "A/C No|Cust Name|Bal|Status",
            "Account Number|Customer|Balance|Status");
    for (int at = 0; at < names.size(); at++) {
      int month = at + 1;
      landing.xlsx(
          "loans/" + names.get(at) + ".xlsx",
          "Summary",
          "Measure|Value\nAccounts|12\nBranches|" + month,
          "Data " + month,
          table(
              headers.get(at),
              n -> (7000 + n) + "|Shop " + n + "|" + (100 * month + 0.25) + "|open"));
    }
    Session session = new Session(folder);

    Path config = Files.writeString(folder.resolve("sheetberg.yaml"), landing.yaml());
    assertThat(folder.resolve("warehouse")).doesNotExist();
    session.output("ingest", landing.path(), "--config", config);

    assertThat(
            session.rows(
                "select source_period, count(account_number), count(customer), sum(balance) from loans group by 1 order by 1"))
        .containsExactly("2023-01,12,12,1203.00", "2023-02,12,12,2403.00", "2023-03,12,12,3603.00");
  }

  @Test
  void keepsTabsWithTheSameHeadersApart() throws IOException {
    String lines = table("Line|Amount", n -> "L" + n + "|" + n);
    landing.xlsx("Plan 2024.xlsx", "Budget", lines, "Actual", lines);
    landing.xlsx("Plan 2025.xlsx", "Budget", lines, "Actual", lines);

    Config config = landing.config();

    assertThat(config.contracts()).containsOnlyKeys("plan_budget", "plan_actual");
    assertThat(config.contracts().get("plan_budget").sheets()).hasToString("[Budget]");
    assertThat(landing.prose())
        .contains("are kept in separate tables", "Tried on 2 files: 24 valid")
        .doesNotContain("would fail or be held");
  }

  @Test
  void keepsFeedsWithTheSameHeadersApart() throws IOException {
    for (String name : List.of("sales/2024.csv", "refunds/2025.csv")) {
      landing.csv(name, "Party|Amount", n -> "P" + n + "|" + n);
    }
    for (String name : List.of("budget.csv", "actual.csv")) {
      landing.csv(name, "Line|Pounds", n -> "L" + n + "|" + n);
    }

    assertThat(landing.config().contracts())
        .containsOnlyKeys("sales", "refunds", "budget", "actual");
  }

  @Test
  void namesItsSheetsWhereItsHeadersAppearAmongAnothersCells() throws IOException {
    landing.xlsx(
        "Stock.xlsx",
        "Items",
        table("Item|Units", n -> "I" + n + "|" + n),
        "Checks",
        table("From|To", n -> n == 1 ? "Item|Units" : "F" + n + "|G" + n));

    assertThat(landing.config().contracts().get("stock_items").sheets()).hasToString("[Items]");
    assertThat(landing.prose()).doesNotContain("would fail or be held");
  }

  @Test
  void takesManyFilesOfOnePeriodForBranches() throws IOException {
    for (String town : List.of("Leeds", "York", "Hull", "Bath", "Ely")) {
      landing.csv("returns/" + town + " 2025-01.csv", "Line|Amount", n -> "L" + n + "|" + n);
    }
    landing.csv("returns/staff 2025-01.csv", "Grade|Posts|Vacant", n -> "G" + n + "|5|" + n);

    Config config = landing.config();

    assertThat(config.contracts()).containsOnlyKeys("returns", "returns_staff");
    assertThat(config.contractsFor("returns/York 2025-02.csv"))
        .extracting(Contract::table)
        .containsExactly("returns");
    assertThat(landing.prose()).contains("taken for parts of one table");
  }

  @Test
  void proposesTheTightestTypeThatFitsEveryFile() throws IOException {
    String header = "Units|Price|Ratio|Seen|Size";
    landing.csv("r 2023.csv", header, n -> n + "|" + n + "|0.5|2023-01-15|" + n);
    landing.csv("r 2024.csv", header, n -> n + "|" + n + ".5|0.123456|2024-01-15 10:30|big");

    assertThat(landing.config().contracts().get("r").columns().values())
        .extracting(column -> String.valueOf(column.type()))
        .containsExactly("long", "decimal(18,2)", "double", "timestamp", "string");
  }

  @Test
  void namesFilesThatCannotBeRead() throws IOException {
    Books.write(landing.path().resolve("empty.csv"), "");

    assertThat(landing.yaml()).contains("empty.csv: The file is empty.");
    assertThat(landing.config().contracts()).isEmpty();
  }

  @Test
  void carriesOverTheLocaleAndEncoding() throws IOException {
    landing.csv("r.csv", "Town|Paid", n -> "T" + n + "|03/04/2025");
    Path config = folder.resolve("old.yaml");
    Files.writeString(
        config,
        "locale: en-AU\ntables: {old: {files: r.csv, encoding: windows-1252, columns: {gone: long}}}");

    assertThat(new Session(folder).output("draft", landing.path(), "--config", config))
        .contains("locale: \"en-AU\"", "encoding: \"windows-1252\"", "12 valid, 0 invalid")
        .doesNotContain("gone");
  }

  @Test
  void usersTextStaysText() throws IOException {
    String header = "A/C No*|\"Note\": #x|null|Größe \u202e";
    landing.xlsx(
        "{a,b} *\nmode: overwrite #.xlsx",
        "it's \"1\" #",
        table(header, n -> n + "|a: [b\u2028x: y|c|" + n));
    landing.xlsx(
        "{a,b} 2024.xlsx",
        "S",
        table(header.replace("A/C No", "Account Number"), n -> n + "|a|c|" + n));

    Contract contract = Iterables.getOnlyElement(landing.config().contracts().values());

    assertThat(contract.mode()).isEqualTo(Contract.Mode.APPEND);
    assertThat(contract.columns()).hasSize(4).containsKey("null");
    assertThat(contract.columnFor("A/C Notes")).isNull();
    assertThat(landing.yaml()).contains("Tried on 2 files: 24 valid").doesNotContain("\u202e");
  }

  @Test
  void anyTextReadsBackFromAValueAndStaysInAComment() {
    Random random = new Random(4);
    String signs = "\"\\'#:{}[],&*!|>%@` \t\r\n\u0085\u2028\ufeff\uffff\ud83d\u0000aé";
    for (int round = 0; round < 300; round++) {
      StringBuilder text = new StringBuilder("x");
      random.ints(12, 0, signs.length()).forEach(at -> text.append(signs.charAt(at)));
      String value = text.append('x').toString();
      Proposal.Field field =
          new Proposal.Field("c", null, List.of(value), false, List.of(value, value));
      Proposal proposal =
          new Proposal(
              "t", List.of(value, "\n" + value), Map.of("files", List.of("*")), List.of(field));

      Contract contract = ContractsYaml.contract(proposal);

      assertThat(contract.columns().get("c").aliases()).hasToString("[" + value + "]");
    }
  }

  @Test
  void globsMatchTheirOwnFilesAndNoOthers() {
    assertThat(FileGlobs.of(List.of("2023/a/x.csv", "2024/a/y.csv"), List.of("2023/b/x.csv")))
        .containsExactly("*/a/**");
    assertThat(FileGlobs.of(List.of("Sales Jan.csv", "Sales Feb.csv"), List.of("Costs.csv")))
        .containsExactly("Sales*");
    assertThat(FileGlobs.of(List.of("{1}.csv"), List.of("{2}.csv"))).containsExactly("?1?.csv");
  }
}
