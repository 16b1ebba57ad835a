package io.sheetberg.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.sheetberg.contract.Contract;
import io.sheetberg.samples.Session;
import io.sheetberg.values.Period;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnMergerTest {
  private Landing landing;

  @BeforeEach
  void makeLanding(@TempDir Path folder) {
    landing = new Landing(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "Amount, Amt, 1, true",
    "Amount, Invoice Value, 2, true",
    "Quantity, Quantiy, 1, true",
    "Total Teachers, Total Staff, 1, true",
    "FY23 Spend, FY24 Spend, 3, true",
    "Total Teachers, Total Pupils, 15, false",
    "Amount, Invoice Amount, 1000, false",
    "Net Amount, Gross Amount, 1, false",
    "Amount, Amount incl VAT, 1, false",
    "Amount, Amount (000), 1, false",
    "Fee in $, Fees in €, 1, false",
    "Discount, Freight, 1, false",
    "Age 5, Age 6, 1, false",
    "Male, Female, 1, false"
  })
  void mergesAmountsOnlyOnGoodEvidence(String before, String after, int factor, boolean isMerged)
      throws IOException {
    landing.csv(
        "r 2023.csv", "Town|Kind|" + before + "|Note", n -> "T" + n + "|a|" + 10 * n + "|x");
    landing.csv(
        "r 2024.csv",
        "Town|Kind|" + after + "|Note",
        n -> "T" + n + "|a|" + 10 * n * factor + "|x");

    Contract contract = contract();

    assertThat(contract.columnFor(before).equals(contract.columnFor(after))).isEqualTo(isMerged);
    assertThat(landing.prose().contains("CHECK: is ")).isEqualTo(!isMerged);
  }

  @Test
  void mergesTextByItsValuesButNotFlags() throws IOException {
    landing.csv(
        "r 2023.csv",
        "Id|RO|Town|Active|Kind|Size",
        n -> n + "|R" + n % 4 + "|T|" + "YN".charAt(n % 2) + "|a|1");
    landing.csv(
        "r 2024.csv",
        "Id|Region|Town|Deleted|Kind|Size",
        n -> n + "|R" + n % 4 + "|T|" + "YN".charAt(n % 2) + "|a|1");

    assertThat(contract().columns())
        .containsOnlyKeys("id", "region", "town", "active", "deleted", "kind", "size");
  }

  @Test
  void aStarCoversTheYearsToCome() throws IOException {
    landing.csv("r 2023.csv", "Town|FY23 Spend", n -> "T" + n + "|" + n);
    landing.csv("r 2024.csv", "Town|FY24 Spend", n -> "T" + n + "|" + n + ".25");

    assertThat(contract().columnFor("FY25 Spend").name()).isEqualTo("fy_spend");
    assertThat(contract().columnFor("FY25 Spend").type()).hasToString("decimal(18,2)");
  }

  @Test
  void thisYearAndLastYearAreTwoColumnsInTheMatrixToo() throws IOException {
    for (int year = 10; year <= 12; year++) {
      String header =
          "Town|Kind|CY " + year + " Visits|CY " + (year + 99 + "").substring(1) + " Visits";
      landing.csv("20" + year + ".csv", header, n -> "T" + n + "|a|" + n + "|" + n);
    }

    Path matrix = landing.folder().resolve("matrix.xlsx");
    Session session = new Session(landing.folder());
    session.output("draft", landing.path(), "--matrix", matrix);
    Contract contract = contract();

    assertThat(contract.columns()).containsOnlyKeys("town", "kind", "visits", "visits_prior_year");
    assertThat(contract.columnFor("CY 13 Visits", Period.year(2013)).name()).isEqualTo("visits");
    assertThat(contract.columnFor("CY 13 Visits", Period.year(2014)).name())
        .isEqualTo("visits_prior_year");
    assertThat(session.output("draft", "--from-matrix", matrix))
        .contains("visits: {type: long, aliases: [\"CY {year} Visits\"]}")
        .contains("visits_prior_year: {type: long, aliases: [\"CY {year-1} Visits\"]}");
  }

  @Test
  void numbersThatDoNotMoveWithThePeriodAreNoYears() throws IOException {
    landing.csv("r 2024.csv", "Town|Age 23|Age 24", n -> "T" + n + "|" + n + "|" + n);
    landing.csv("r 2025.csv", "Town|Age 23|Age 24", n -> "T" + n + "|" + n + "|" + n);

    assertThat(contract().columns()).containsOnlyKeys("town", "age_23", "age_24");
  }

  @Test
  void namesEachOfTwoEqualHeaders() throws IOException {
    landing.csv("r.csv", "Town|Amount|Amount", n -> "T" + n + (n % 2 == 0 ? "|5|" : "||7"));

    assertThat(contract().columns()).containsOnlyKeys("town", "amount", "amount_1");
  }

  @Test
  void neverMergesTwoColumnsOfOneSheet() throws IOException {
    Random random = new Random(9);
    List<String> pool =
        new ArrayList<>(
            List.of(
                "Bal",
                "Balance",
                "Balances",
                "Amt",
                "Amount",
                "Value",
                "Spend 2021",
                "Spend 2022"));
    List<List<String>> sheets = new ArrayList<>();
    for (int file = 0; file < 6; file++) {
      Collections.shuffle(pool, random);
      sheets.add(List.copyOf(pool.subList(0, 2)));
      String header = "Town|Kind|Size|Note|" + String.join("|", sheets.get(file));
      landing.csv("r " + (2020 + file) + ".csv", header, n -> "T" + n + "|a|1|x|" + n + "|" + n);
    }

    Contract contract = contract();

    assertThat(sheets)
        .allSatisfy(
            sheet ->
                assertThat(sheet.stream().map(contract::columnFor))
                    .doesNotContainNull()
                    .doesNotHaveDuplicates());
  }

  private Contract contract() {
    return Iterables.getOnlyElement(landing.config().contracts().values());
  }
}
