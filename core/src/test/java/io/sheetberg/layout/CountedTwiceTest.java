package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that a sum would count twice, though they are not the total of the rows beside them. */
class CountedTwiceTest {
  private static final String LEDGER =
      """
      Date|Category|Payee|Amount
      2025-03-01|Travel|Rail Co|1204.17
      2025-03-02|Meals|Corner Cafe|31.42
      2025-03-03|Travel|Air Co|870.06
      2025-03-04|Phone|Line Co|52.65
      2025-03-05|Meals|Bistro|118.93
      2025-03-06|Travel|Cab Co|47.31
      2025-03-07|Meals|Deli|12.88
      """;

  private static final String MONTHS =
      """
      Month|Units|Sales
      Jan|311|40213
      Feb|274|35877
      Mar|402|51906
      Apr|385|47352
      May|219|28731
      Jun|467|60118
      """;

  @Test
  void findsALastBlockThatAddsUpTheOthers() {
    Found found =
        assertRoles(
            "HS...S...STTT",
            """
            Age|2023|2024
            Men:
            Young|1204|1311
            Middle|2876|2903
            Old|947|1022
            Women:
            Young|1187|1256
            Middle|3011|3087
            Old|1239|1318
            Persons:
            Young|2391|2567
            Middle|5887|5990
            Old|2186|2340
            """);
    assertThat(found.table().totalChecks()).hasSize(2).allMatch(TotalCheck::matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Total", "Persons"})
  void findsAFirstBlockThatTheSecondLabelNames(String all) {
    assertRoles(
        "HTTT......",
        """
        Country|Sex|2023|2024
        Chile|%1$s|2391|2567
        Japan|%1$s|5887|5990
        Peru|%1$s|2186|2340
        Chile|Men|1204|1311
        Japan|Men|2876|2903
        Peru|Men|947|1022
        Chile|Women|1187|1256
        Japan|Women|3011|3087
        Peru|Women|1239|1318
        """
            .formatted(all));
  }

  @Test
  void keepsInvoicesThatTheirPaymentsAddUpTo() {
    assertRoles(
        "H......",
        """
        Date|Kind|Invoice|Amount
        2025-01-02|Invoice|A1|1204.17
        2025-01-03|Invoice|A2|870.06
        2025-02-01|Payment|A1|704.11
        2025-02-02|Payment|A2|311.03
        2025-03-01|Payment|A1|500.06
        2025-03-02|Payment|A2|559.03
        """);
  }

  @Test
  void findsASummaryByCategoryUnderALedger() {
    assertRoles("H.......TTT", LEDGER + "\n|Travel||2121.54\n|Phone||52.65\n|Meals||163.23");
  }

  @Test
  void findsASummaryThatAddsUpToTheTotalAboveIt() {
    assertRoles("H......TTT", MONTHS + "Total|2058|264197\n\nShop|1200|150001\nWeb|858|114196");
  }

  @Test
  void keepsTheOtherSideOfABalanceSheet() {
    assertRoles(
        "H....TS..",
        """
        Account|Amount
        Cash|1204.17
        Stock|870.06
        Debtors|311.42
        Vans|5118.93
        Total assets|7504.58
        Financed by:
        Shares|1000.25
        Reserves|6504.33
        """);
  }

  @Test
  void findsQuartersUnderTheirMonths() {
    assertRoles("H......TT", MONTHS + "Q1|987|127996\nQ2|1071|136201");
  }

  @Test
  void findsARowThatItsIndentedPartsNearlyAddUpTo() {
    Found found =
        assertRoles(
            "H.T...",
            """
            Industry|2023|2024
            Mining|5120|5331
            Textiles|2233|1944
              Mills|1198|1009
              Products|987|902
            Paper|3412|3377
            """);
    assertThat(found.table().totalChecks()).contains(new TotalCheck(3, 2, 2233, 2185, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Carried forward,Brought forward", "Balance c/f,Balance b/f"})
  void skipsABalanceAtBothSidesOfAPageBreak(String labels) {
    assertRoles(
        "H...TT..",
        """
        Payee|Amount
        Rail Co|1204.17
        Corner Cafe|31.42
        Air Co|870.06
        %s|2105.65
        Line Co|52.65
        Bistro|118.93
        """
            .formatted(labels.replace(",", "|2105.65\n")));
  }

  @Test
  void skipsTheAverageThatFollowsEachSubtotal() {
    assertRoles(
        "H..TT..TT..TT.",
        """
        Size|Farms|Hectares
        Small wheat|311|4021
        Large wheat|274|35877
        Total|585|39898
        Average wheat area||68.2
        Small oats|402|5190
        Large oats|385|47352
        Total|787|52542
        Average oat area||66.8
        Small rye|219|2873
        Large rye|467|60118
        Total|686|62991
        Average rye area||91.8
        Other|55|1204
        """);
  }

  @Test
  void skipsTheStatisticsUnderATable() {
    assertRoles(
        "H......TTTT",
        MONTHS + "Average|343|44032.8\nMin|219|28731\nMax|467|60118\nStd dev|91.3|11368.2");
    assertRoles("H.......", MONTHS + "Max|467|60118");
  }

  @Test
  void callsATotalWrongThatHasRecordsBelowIt() {
    Found found = assertRoles("H......T.", MONTHS + "Total|2058|264197\nBudget||300000");
    assertThat(found.table().totalChecks())
        .containsExactly(
            new TotalCheck(8, 2, 2058, 2058, true), new TotalCheck(8, 3, 264197, 564197, false));
  }

  @Test
  void findsTheOtherTotalsUnderAWrongOpeningOne() {
    assertRoles(
        "HT..T..",
        """
        Area|Farms|Hectares
        Total|1900|170000
        Hill|311|40213
        Vale|274|35877
        Subtotal|640|83000
        Moor|402|51906
        Fen|385|47352
        """);
  }
}
