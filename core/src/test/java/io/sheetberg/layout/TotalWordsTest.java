package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that have a word of totalling in them. */
class TotalWordsTest {
  @ParameterizedTest
  @ValueSource(strings = {"%s|Total", "Total|%s", "%s|Population, total", "%s Total|Europe"})
  void keepsRecordsThatAllHaveTheWord(String labels) {
    String rows =
        labels.formatted("Chile")
            + "|2391|2567\n"
            + labels.formatted("Japan")
            + "|5887|5990\n"
            + labels.formatted("Peru")
            + "|2186|2340";
    assertRoles("H...", "Country|Group|2023|2024\n" + rows);
  }

  @Test
  void keepsThemInASheetThatStreams() {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("Area|Sex|People"));
    for (int area = 0; area < 3000; area++) {
      lines.add("Area " + area + "|Total|" + (1 + 2 * random.nextInt(50_000)));
    }
    assertThat(Found.by(new SheetScan(new Grid(lines), LayoutHints.NONE, 1500)).records)
        .isEqualTo(lines.subList(1, lines.size()));
  }

  @Test
  void findsTheGrandTotalOfAFoldedPivotTable() {
    Found found =
        assertRoles(
            "H...T",
            """
            Shipper|Amount
            Acacia Total|656.38
            Banksia Total|4646.21
            Wattle Total|829.74
            Grand Total|6132.33
            """);
    assertThat(found.table().totalChecks()).hasSize(1).allMatch(TotalCheck::matches);
  }

  @Test
  void keepsATotalLoss() {
    assertRoles(
        "H.....",
        """
        Claim|Loss|Claimed|Paid
        C101|Partial|4210.55|3890.12
        C102|Partial|987.10|987.10
        C103|Total|3105.40|2877.31
        C104|Partial|7712.93|6020.47
        C105|Partial|150.75|98.20
        """);
  }

  @Test
  void keepsAFuelStationCalledTotal() {
    assertRoles(
        "H........",
        """
        Station|Litres|Cost
        Shell|52|81.17
        Total|41|63.42
        Total|37|58.06
        Esso|58|90.65
        BP|23|36.93
        Total|44|68.31
        Shell|31|47.88
        Esso|49|75.14
        """);
  }

  @Test
  void keepsAFirstProductThatEndsInTheWordUnlessTheFiguresAreRates() {
    String rows = "Fresh Total|311|402.13\nWhite|274|358.77\nMint|402|519.06\nKids|385|473.52";
    assertRoles("H....", "Product|Units|Sales\n" + rows);
    assertRoles("HT...", "Product|Price index|Average price\n" + rows);
  }

  @Test
  void keepsAFirstRecordThatStartsAsTheSubtotalsDo() {
    assertRoles(
        "HS..TS..TS..T",
        """
        Supplier|Amount
        North:
        Total Gas & Power|3053.49
        Banksia Co|1438.93
        Total North|4492.42
        South:
        Wattle Inc|1135.69
        Kauri|4594.43
        Total South|5730.12
        East:
        Acacia Ltd|5145.23
        Summit Hire|2860.81
        Total East|8006.04
        """);
  }

  @Test
  void keepsARecordThatIsNearASumInOneColumnOnly() {
    assertRoles(
        "H......",
        """
        Supplier|Amount|Fees
        Wattle Inc|2527.27|1899.39
        Acacia Ltd|3108.33|2831.99
        Kauri|8223.53|2219.27
        Total Gas & Power|8947.05|6944.83
        Summit Hire|2130.67|7399.55
        Banksia Co|8785.29|914.73
        """);
  }

  @Test
  void skipsABoldFirstRowThatSpellsOutTheTitle() {
    Grid sheet =
        Grid.of(
            """
            Real household spending, by purpose
            Purpose|2023|2024
            !Real household spending at fixed prices|1047|1083
            Food|723|752
            Housing|439|446
            Travel|335|337
            Leisure|296|299
            Less sales of used goods|754|749
            """);
    assertThat(Found.in(sheet).roles()).isEqualTo("tHT.....");
  }
}
