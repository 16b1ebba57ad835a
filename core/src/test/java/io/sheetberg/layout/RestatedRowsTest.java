package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Month;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Balances, parts, trailers and an invoice's last lines. */
class RestatedRowsTest {
  @Test
  void skipsBalancesThatFollowFromOneAnother() {
    assertRoles(
        "HT..T.T",
        """
        Data|Lançamento|Valor
        2025-02-28|Saldo anterior|1000.40
        2025-03-05|Mercado|-184.20
        2025-03-05|Padaria|-16.10
        2025-03-05|S A L D O|800.10
        2025-03-14|Salário|4100
        2025-03-14|S A L D O|4900.10
        """);
  }

  @Test
  void skipsTheBalancesOfAStatementWithDebitsAndCredits() {
    assertRoles(
        "HT...T",
        """
        Date|Type|Details|Paid out|Paid in|Balance
        2025-03-01||Balance brought forward|||1200.50
        2025-03-02|DD|Power|80.25||1120.25
        2025-03-09|CR|Wages||2100|3220.25
        2025-03-11|DD|Rent|900||2320.25
        2025-03-31||Closing balance|||2320.25
        """);
  }

  @Test
  void skipsBalancesWhenTheLatestEntryComesFirst() {
    assertRoles(
        "HT...T",
        """
        Date|Details|Amount
        2025-03-31|Closing balance|2320.25
        2025-03-11|Rent|-900
        2025-03-09|Wages|2100
        2025-03-02|Power|-80.25
        2025-03-01|Opening balance|1200.50
        """);
  }

  @Test
  void checksATotalWithOrWithoutTheOpeningBalance() {
    String rows = "Details|Amount\nOpening balance|500.25\nRent|90.5\nFuel|41.75\nTools|12\nTotal|";
    for (String total : List.of("644.5", "144.25")) {
      assertThat(assertRoles("HT...T", rows + total).table().totalChecks())
          .singleElement()
          .matches(TotalCheck::matches);
    }
  }

  /** Among so many small figures, some equal another column's sum or the gap between two. */
  @Test
  void keepsAWideRowThatIsOnlyNamedLikeABalance() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed * 7919L);
      int months = 3 + random.nextInt(10);
      StringBuilder sheet = new StringBuilder("Product");
      IntStream.range(0, months).forEach(at -> sheet.append('|').append(Month.of(at + 1)));
      for (String name : List.of("Mat", "Rope", "Balance board", "Ball", "Balance bike", "Bat")) {
        sheet.append('\n').append(name);
        random.ints(months, 1, 30).forEach(sold -> sheet.append('|').append(sold));
      }
      assertThat(Found.in(Grid.of(sheet.toString())).roles()).as("%s", sheet).isEqualTo("H......");
    }
  }

  @Test
  void keepsEntriesThatOnlyMentionABalance() {
    assertRoles(
        "H....",
        """
        Date|Details|Amount
        2025-03-01|Balance transfer|500
        2025-03-02|New Balance|89.99
        2025-03-09|Opening Balance Equity|2100
        2025-03-11|Invoice 17, balance|315.20
        """);
    assertRoles(
        "H....",
        """
        Account|Memo|Amount
        Bank|Opening balance|500
        Stock|Opening balance|1200
        Bank|Rent|-90
        Stock|Sale|-310
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"of which: wages", "thereof wages", "davon Löhne", "dont salaires", "- o/w wages"})
  void skipsAPartOfTheRowAbove(String part) {
    Found found =
        assertRoles(
            "H..T.T",
            "Item|Amount\nRent|1000.86\nStaff|7862.09\n%s|2620.7\nFuel|88.02\nTotal|8950.97"
                .formatted(part));
    assertThat(found.table().totalChecks()).singleElement().matches(TotalCheck::matches);
  }

  @Test
  void skipsThePartsThatAreIndentedUnderTheWords() {
    Found found =
        assertRoles(
            "H..STT.",
            "Item|Amount\nRent|1000.86\nStaff|7862.09\nOf which:\n  Wages|2620.7\n  Bonus|310\nFuel|88.02");
    assertThat(found.sections).isEmpty();
  }

  @Test
  void keepsPartsThatMakeUpTheirWhole() {
    assertRoles(
        "H.T..", "Item|Amount\nRent|1000.86\nStaff|7862.09\nof which men|4000.09\nwomen|3862");
    assertRoles("HT..", "Item|Amount\nTotal|7862.09\nof which men|4000\nof which women|3100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Rows:|4", "TRAILER|4|675.49", "T|4|675.49", "Satzanzahl|4", "99|6"})
  void skipsATrailer(String trailer) {
    Found found =
        Found.in(
            Grid.of(
                "Account|Payee|Amount\nA100|Alder|120\nA101|Birch|85.5\nA102|Cedar|450\nA103|Dale|19.99\n"
                    + trailer));
    assertThat(found.records).hasSize(4);
  }

  @Test
  void skipsTheLinesUnderAnInvoicesSubtotal() {
    Found found =
        assertRoles(
            "H...TTTT",
            """
        Description|Qty|Price|Amount
        Bolts|10|2.5|25
        Nuts|40|1.15|46
        Fitting|2|64.5|129
        ||Subtotal|200
        ||Carriage|12.5
        ||VAT 20%|42.5
        ||Amount due|255
        """);
    assertThat(found.layout.labelledValues())
        .extracting(LabelledValue::label)
        .contains("Carriage", "VAT 20%");
    assertRoles(
        "H...TTT",
        "Item|Amount\nBolts|25.5\nNuts|46\nFitting|129\nSubtotal|200.5\nGST|20.05\nTotal|220.55");
  }

  @Test
  void keepsTheTaxOfAProfitAndLossAccount() {
    assertRoles(
        "H..T.T",
        "Line|Amount\nSales|90120\nCosts|-51230\nProfit before tax|38890\nTax|-7778\nNet profit|31112");
  }

  @Test
  void keepsTheIncomeAboveItsCostsWhereSubtotalsStandAboveTheirRows() {
    String rows =
        """
        Item|2021|2022|2023
        Staff|61|66|71
        Teachers|40|44|47
        Clerks|21|22|24
        Pupils|913|957|1004
        Girls|450|470|501
        Boys|463|487|503
        Buildings|131|143|155
        Owned|100|111|120
        Rented|31|32|35
        Revenues|1523.4|1688.2|1790.7
        Expenditures|1411.9|1702.5|1655.1
        %s|111.5|-14.3|135.6
        """;
    for (String profit : new String[] {"Balance", "Net income", "Surplus"}) {
      assertRoles("HT..T..T....T", rows.formatted(profit));
    }
  }

  @Test
  void skipsTheUnlabelledSumsOfJournalEntries() {
    assertRoles(
        "H..T...T..TT",
        """
        No|Type|Date|Account|Debit|Credit
        1|Bill|2025-03-03|Payables||240
        |||Supplies|240
        ||||240|240
        2|Invoice|2025-03-09|Receivables|915.5
        |||Sales||850
        |||Sales tax||65.5
        ||||915.5|915.5
        3|Check|2025-03-20|Bank||120
        |||Phone|120
        ||||120|120
        TOTAL||||1275.5|1275.5
        """);
  }
}
