package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsTest {
  private static final String BALANCED =
      """
      Date|Account|Memo|Amount
      2025-01-02|Rent|January|1204.17
      2025-01-02|Power|January|311.42
      2025-01-02|Water|January|87.06
      2025-01-02|Bank|Payment run|1602.65
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Total",
        "GRAND TOTAL:",
        "Sub-total",
        "Totals (all)",
        "Total [note 2]",
        "Summe",
        "Gesamt",
        "Totaal",
        "Total général",
        "Totale",
        "Razem",
        "Итого",
        "State total",
        "Total for May",
        ""
      })
  void knowsAClosingTotalByItsLabel(String label) {
    Found found = assertRoles("H..T", "Item|Qty\nBolts|10\nNuts|20\n" + label + "|30");
    assertThat(found.table().totalChecks()).containsExactly(new TotalCheck(4, 2, 30, 30, true));
  }

  @Test
  void findsNestedTotalsAndCarriesSectionsDown() {
    Found found =
        assertRoles(
            "HS..TS.T.T",
            """
            Account|Amount
            Operating
            Rent|1200
            Power|310.5
            Total Operating|=1510.5

            Payroll
            Wages|4000
            Total Payroll|=4000
            Rounding|0.5
            Grand Total|5511
            """);
    assertThat(found.sections).containsOnlyKeys(3, 4, 8).containsEntry(8, "Payroll");
    assertThat(found.reasons.get(5)).contains("a formula sums the column", "names its section");
  }

  @Test
  void keepsRecordsThatOnlyLookLikeTotals() {
    assertRoles(
        "H....", "Supplier|Paid\nAsh|120.5\nTotal Gas & Power|900\nLump Sum|4\nTotal Tools|77");
    assertRoles("H...", "Item|Qty\na|10\nb|20\nc|30");
    assertRoles("H.....", "Item|Cost\na|1234.56\nb|2345.67\nc|3580.23\nd|12\ne|99.1");
    assertRoles("H....", "Supplier|Paid\nAsh|120.5\nTOTAL|31\nBirch|900\nCedar|77");
    assertRoles("H....", "Item|Qty\na|1\nb|2\nc|4\n|8");
  }

  @Test
  void keepsARowThatEqualsTwoOthersInProportionalColumns() {
    assertRoles(
        "H.....",
        """
        Supplier|Net|Tax|Gross
        Ash|77.5|15.5|93
        Birch|1234.55|246.91|1481.46
        Cedar|2345.65|469.13|2814.78
        Elm|3580.2|716.04|4296.24
        Fir|10|2|12
        """);
  }

  @Test
  void takesNoEntryOfALongLedgerForATotal() {
    Random random = new Random(7);
    List<String> lines = new ArrayList<>(List.of("Date|Type|Supplier|Amount"));
    for (int row = 0; row < 5000; row++) {
      lines.add(
          "2025-01-31|%s|%s|%s"
              .formatted(
                  random.nextInt(9) == 0 ? "Contract total" : "Fees",
                  List.of("Ash", "Net World", "Total Produce", "TOTAL").get(random.nextInt(4)),
                  (int) Math.exp(random.nextDouble() * 9)));
    }
    assertThat(Found.in(new Grid(lines)).reasons).isEmpty();
  }

  @Test
  void findsUnlabelledSubtotalsAboveTheirRowsAndNamesTheRowsByThem() {
    Found found =
        assertRoles(
            "HT..T...T..T",
            """
            Force|Drawn|Aimed
            North|843|215
            Cleveland|511|58
            Durham|332|157
            West|1308|472
            Cheshire|182|112
            Cumbria|415|49
            Mersey|711|311
            South|689|183
            Kent|116|23
            Surrey|573|160
            England|2840|870
            """);
    assertThat(found.sections).containsEntry(3, "North").containsEntry(11, "South");
  }

  @Test
  void findsRegionsThatRegroupTheRecords() {
    List<String> states = new ArrayList<>();
    long[][] regions = new long[4][2];
    Random random = new Random(3);
    for (int state = 0; state < 20; state++) {
      long[] figures = {100_000 + random.nextInt(900_000), 100_000 + random.nextInt(900_000)};
      states.add("State " + (char) ('A' + state) + "|" + figures[0] + "|" + figures[1]);
      for (long[] sums : List.of(regions[0], regions[1 + state % 3])) {
        sums[0] += figures[0];
        sums[1] += figures[1];
      }
    }
    StringBuilder sheet = new StringBuilder("Area|People|Cars\n");
    List<String> names = List.of("Nation", "East", "Middle", "West");
    for (int at = 0; at < names.size(); at++) {
      sheet.append(names.get(at) + "|" + regions[at][0] + "|" + regions[at][1] + "\n");
    }
    assertRoles("HTTTT" + ".".repeat(20), sheet + String.join("\n", states));
  }

  @Test
  void findsUnlabelledTotalsInTidyData() {
    assertRoles(
        "H..T..T",
        """
        Year|Sex|Count
        2020|Male|1204
        2020|Female|1311
        2020|Persons|2515
        2021|Male|1254
        2021|Female|1377
        2021|Persons|2631
        """);
  }

  @Test
  void findsSubtotalsThatAreNothingButRoundFigures() {
    assertRoles(
        "H..T.T..Tn",
        """
        Date|Supplier|Type|Amount
        2021-03-01|Ash|IT|25100
        2021-03-02|Ash|IT|31000
        |||56100
        2021-03-02|Elm|Rent|41000
        |||41000
        2021-03-02|Fir|Food|21000
        2021-03-02|Fir|Food|9000
        |||30000
        (5 rows affected)
        """);
  }

  @Test
  void tellsAnAverageFromARatingOfThatName() {
    assertRoles("H...T", "Team|Score\nAnn|7\nBo|9\nCy|5\nAverage|7");
    assertRoles("H....", "Rating|Count\nGood|12\nPoor|3\nBad|2\nAverage|7");
  }

  @Test
  void readsAccountsWhoseLabelsStepAcrossColumns() {
    assertRoles(
        "tHSS..TTS..TT",
        """
        Profit and Loss
        |||Total
        Income
        |Sales
        ||Product|1200.5
        ||Service|800.25
        |Total Sales||2000.75
        Total Income|||2000.75
        Expenses
        |Rent||300
        |Wages||945.1
        Total Expenses|||1245.1
        Net Income|||755.65
        """);
  }

  @Test
  void findsProfitsAndOtherDifferences() {
    assertRoles(
        "HS..TS..TT",
        """
        |2024|2025
        Income
        Sales|90120|95300
        Grants|4100|3900
        Total income|94220|99200
        Costs
        Wages|51230|53870
        Rent|12000|12400
        Total costs|63230|66270
        Net result|30990|32930
        """);
  }

  @Test
  void findsCountsAndSharesWithoutCallingThemWrong() {
    Found found =
        assertRoles(
            "H.....TTT",
            """
            Code|City|Class|Flights|Growth|Mean delay
            ATL|Atlanta|L|518|0.03|12.5
            LAX|Los Angeles|L|426|0.04|9
            BNA|Nashville|M|80|0.16|7.25
            OMA|Omaha|M|24|0.09|4
            ILM|Wilmington|S|4|0.11|6
            Total|||1052|0.05|10.4
            Percent of all|||0.61
            Count|5
            """);
    assertThat(found.table().totalChecks()).containsExactly(new TotalCheck(7, 4, 1052, 1052, true));
  }

  @Test
  void givesBothFiguresOfAWrongTotal() {
    Found found = assertRoles("H...T", "Item|Cost\na|100.25\nb|200\nc|50\nTotal|850.25");
    assertThat(found.table().totalChecks())
        .containsExactly(new TotalCheck(5, 2, 850.25, 350.25, false));
  }

  @Test
  void allowsForRoundingButNotForAMissingRecord() {
    String rows = "Area|Rent\na|104.4\nb|220.3\nc|51.2\nTotal|";
    assertThat(matches(rows + "376")).containsExactly(true);
    assertThat(matches(rows + "375.8")).containsExactly(true);
    assertThat(matches(rows + "374.9")).containsExactly(false);
    assertThat(matches("Item|Qty\na|10\nb|20\nc|30\nTotal|61")).containsExactly(false);
  }

  private static List<Boolean> matches(String sheet) {
    return Found.in(Grid.of(sheet)).table().totalChecks().stream()
        .map(TotalCheck::matches)
        .toList();
  }

  @Test
  void addsUpDecimalCommas() {
    assertThat(matches("Posten|Betrag\nMiete|1.200,50\nStrom|310,25\nSumme|1.510,75"))
        .containsExactly(true);
  }

  @Test
  void findsATotalThatStandsInTheNextColumn() {
    Found found =
        assertRoles(
            "HS..TS..T",
            """
            Item|Detail|Amount
            Assets
            Cash|1250.5
            Stock|830
            Total assets||2080.5
            Debts
            Loan|900
            Tax|115.25
            Total debts||1015.25
            """);
    assertThat(found.table().totalChecks()).isNotEmpty().allMatch(TotalCheck::matches);
  }

  @Test
  void doubtsAFullRecordThatEqualsAllTheOthers() {
    assertThat(Found.in(Grid.of(BALANCED)).layout.doubt())
        .isEqualTo(
            "Row 5 looks like a record, but equals the sum of all the others. List its label,"
                + " \"Bank\", under totals or records in the table's contract.");
  }

  @Test
  void letsTheContractDecide() {
    LayoutHints none = LayoutHints.NONE;
    Found total =
        Found.in(
            Grid.of(BALANCED),
            new LayoutHints(
                List.of(), 0, none.expectedHeader(), "Bank"::equals, none.record(), null));
    Found record =
        Found.in(
            Grid.of(BALANCED),
            new LayoutHints(
                List.of(), 0, none.expectedHeader(), none.total(), "Bank"::equals, null));
    assertThat(total.roles()).isEqualTo("H...T");
    assertThat(record.roles()).isEqualTo("H....");
    assertThat(List.of(total, record)).allMatch(found -> found.layout.doubt() == null);
  }

  @Test
  void takesNoRowOfASlowSeriesForADifference() {
    assertRoles(
        "H.......",
        """
        Quarter|Index|Price|New|Old
        Q1 1957|106.404|2011.823|2378.687|1649.301
        Q2 1957|107.389|2030.451|2388.767|1658.265
        Q3 1957|107.389|2030.451|2398.846|1667.228
        Q4 1957|107.389|2030.451|2398.846|1667.228
        !Q1 1958|108.374|2049.079|2408.926|1676.192
        Q2 1958|108.374|2049.079|2408.926|1694.119
        Q3 1958|108.867|2058.392|2419.005|1703.083
        """);
  }

  @Test
  void takesAllOfWhatTheStubNamesForATotal() {
    String rates =
        """
        Local authority|Early|Late
        All Saints|14.2|9.5
        Birch|1.5|9.6
        Cedar|0.4|21.7
        Dale|17.9|3.3
        All local authorities|11.6|11.1
        """;
    assertRoles("H....T", rates);
  }

  @Test
  void doesNotCheckAColumnOfMaximaAgainstItsSum() {
    Found found =
        assertRoles(
            "H...T",
            """
            Row Labels|Max of delay
            North|363
            South|1.25
            West|3.5
            Grand Total|363
            """);
    assertThat(found.table().totalChecks()).isEmpty();
  }

  @Test
  void takesNoRepeatedBaseOfASurveyForTheSumOfItselfAndSomeShares() {
    String question =
        """
        !Question|Base|3227|1632|1595|272
        |Yes|0.2663202|0.7313860|0.1986382|0.4100283
        |No|0.7219765|0.2678458|0.7955177|0.5843135
        |Unsure|0.0117033|0.0007682|0.0058441|0.0056582
        """;
    assertRoles("H" + ".".repeat(24), "Question|Answer|All|Men|Women|Young\n" + question.repeat(6));
  }

  @Test
  void takesTheWorldUnderItsCountriesForATotal() {
    String rates = "Country|Rate\nChile|6.5\nJapan|1.2\nKenya|25.9\nPeru|33.5\nTogo|28.3\n";
    assertRoles("H.....T", rates + "World|12.6");
    assertRoles("H......", rates + "World Trade Zone|12.6");
  }

  @Test
  void findsAnOpeningTotalThatHasDashesForItsCodes() {
    assertRoles(
        "HT.....",
        """
        Region|Code|Name|Cancelled|Twice
        -|-|England|357|9

        East|R1|Elm Trust|112|2
        East|R2|Oak Trust|41|0
        North|R3|Ash Trust|96|4
        North|R4|Fir Trust|73|3
        West|R5|Yew Trust|35|0
        """);
  }

  @Test
  void keepsALastRecordWhoseOnlyNumberIsInfinite() {
    assertThat(Found.in(Grid.of("Item|Qty\nBolts|10\nNuts|25\nPins|1e999")).roles())
        .isEqualTo("H...");
  }
}
