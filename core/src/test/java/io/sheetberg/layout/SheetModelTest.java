package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the model says besides the rows' roles. */
class SheetModelTest {
  private static final String NESTED =
      """
      Account|Amount
      Overheads:
      %1$sPeople:
      %1$s%1$sWages|4102.74
      %1$s%1$sBonus|2459.82
      %1$sTotal people|6562.56
      %1$sBuildings:
      %1$s%1$sRent|606.41
      %1$s%1$sPower|8341.14
      %1$sTotal buildings|8947.55
      %1$sSundries|12.5
      Total overheads|15522.61
      Direct costs:
      %1$sGoods:
      %1$s%1$sTimber|8919.2
      %1$s%1$sSteel|774.91
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "  "})
  void givesEveryLevelOfTheSections(String indent) {
    Found found = Found.in(Grid.of(NESTED.formatted(indent)));
    assertThat(found.sections)
        .containsEntry(5, "Overheads > People")
        .containsEntry(8, "Overheads > Buildings")
        .containsEntry(11, "Overheads")
        .containsEntry(16, "Direct costs > Goods");
    assertThat(found.table().rowSums())
        .contains(
            new SumNode(6, List.of(new SumNode.Run(4, 5))),
            new SumNode(
                12,
                List.of(new SumNode.Run(6, 6), new SumNode.Run(10, 10), new SumNode.Run(11, 11))));
  }

  @Test
  void findsTheColumnsThatAddUpOthers() {
    assertThat(sums("Item|Jan|Feb|Mar|Q1|Apr|YTD\nRent|10|20|31|61|5|66\nFuel|7|8|9|24|3|27"))
        .containsExactly("5=[2, 3, 4]", "7=[2, 3, 4, 6]");
    assertThat(sums("Item|Total|North|South\nRent|310|100|210\nFuel|57|8|49"))
        .containsExactly("2=[3, 4]");
    assertThat(sums("Item|A|B|C|D|H1|H2\nRent|10|20|31|5|30|36\nFuel|7|8|9|3|15|12"))
        .containsExactly("6=[2, 3]", "7=[4, 5]");
    assertThat(sums("Item|Men|Women|Persons\nYork|1204|1311|2515\nHull|2876|2903|5779"))
        .containsExactly("4=[2, 3]");
    assertThat(
            sums(
                "Item|May||June||Total\n|Plan|Actual|Plan|Actual|Plan|Actual\nRent|10|21|31|5|41|26\nFuel|7|8|9|3|16|11"))
        .containsExactly("6=[2, 4]", "7=[3, 5]");
  }

  @Test
  void takesNoOtherColumnForASum() {
    assertThat(sums("Item|Jan|Feb|Mar\nRent|100|100|200\nFuel|50|50|100")).isEmpty();
    assertThat(sums("Item|Budget|Variance|Actual\nRent|1204|311|1515\nFuel|2876|903|3779"))
        .isEmpty();
  }

  @Test
  void checksAColumnOfTotalsThatIsUnpivoted() {
    LayoutHints none = LayoutHints.NONE;
    LayoutHints unpivots =
        new LayoutHints(List.of(), 1, none.expectedHeader(), none.total(), none.record(), null);
    Grid grid = Grid.of("Item|Jan|Feb|Total\nRent|10|21|31\nFuel|7|8|15\nTools|4|9|20");
    SheetScan scan = SheetScan.of(grid, unpivots);
    // A load asks for the heads first, which must not report the mismatch a second time.
    scan.heads();
    assertThat(Found.by(scan).table().totalChecks())
        .containsOnlyOnce(new TotalCheck(4, 4, 20, 13, false));
  }

  @Test
  void givesTheTitlesAndTheLabelledValuesAroundATable() {
    Found found =
        assertRoles(
            "tttH..n",
            """
        Statement
        Entity:|North Ltd||Month ended|2025-03-31
        Account: 1042

        Date|Payee|Reference|Amount
        2025-03-02|Birch|R1|10
        2025-03-04|Cedar|R2|25

        Old balance|240
        """);
    assertThat(found.table().head().titles())
        .containsExactly(
            "Statement", "Entity: North Ltd, Month ended: 2025-03-31", "Account: 1042");
    assertThat(found.layout.labelledValues())
        .extracting(value -> value.label() + "=" + value.text())
        .containsExactly(
            "Entity=North Ltd", "Month ended=2025-03-31", "Account=1042", "Old balance=240");
  }

  @Test
  void readsAFormAsOneRecord() {
    Found found =
        assertRoles(
            "t.HHHH",
            "Onboarding\n\nName|Acme\nCountry|UK\nCredit limit|56365\nOpened|2025-01-14\nRisk|Low");
    assertThat(found.headers())
        .containsExactly("Name", "Country", "Credit limit", "Opened", "Risk");
    assertThat(found.records).containsExactly("Acme|UK|56365|2025-01-14|Low");
    assertThat(Found.in(Grid.of("Name:|Ann||Town:|York\nRole:|Clerk||Team:|Sales")).records)
        .containsExactly("Ann|York|Clerk|Sales");
  }

  @Test
  void keepsAFormsColumnsWhenAFieldIsLeftEmpty() {
    Found found =
        Found.in(
            Grid.of(
                "Onboarding\n\nName|Acme\nCountry\nCredit limit|56365\nOpened|2025-01-14\nRisk|Low"));
    assertThat(found.records).containsExactly("Acme|56365|2025-01-14|Low");
  }

  @Test
  void takesNoListOfTwoColumnsForAForm() {
    assertRoles("H....", "Name|Town\nAnn|Leeds\nBo|York\nCy|Hull\nDi|Bath");
    assertRoles("tH....", "Stock\n\nPart|Qty\nBolts|12\nNuts|none left\nPins|9\nTacks|40");
  }

  @Test
  void cautionsAboutTwoBreakdownsOfOneWhole() {
    String parts = "By age:\nYoung|1204\nMiddle|2876\nOld|947\nBy sex:\nMen|2490\nWomen|";
    assertThat(Found.in(Grid.of("Group|People\n" + parts + "2537")).table().cautions())
        .singleElement()
        .asString()
        .contains("Rows 3 to 5", "rows 7 to 8");
    assertThat(Found.in(Grid.of("Group|People\nTotal|5027\n" + parts + "2537")).table().cautions())
        .hasSize(1);
    assertThat(Found.in(Grid.of("Group|People\n" + parts + "2611")).table().cautions()).isEmpty();
  }

  @Test
  void listsTheBlocksOfATableThatRepeatsItsHeaderUnderCaptions() {
    Found found =
        assertRoles(
            "tH..SR..",
            "North:\nItem|May|June\nRent|10|21\nFuel|7|8\n\nSouth:\nItem|May|June\nRent|14|33\nFuel|5|9");
    assertThat(found.table().blocks())
        .extracting(TableLayout.Block::headerRows)
        .containsExactly(List.of(2), List.of(7));
    assertThat(found.sections).containsEntry(3, "North").containsEntry(8, "South");
  }

  @Test
  void takesNoTableFromTheLabelledValuesAboveOne() {
    assertRoles(
        "tttH..",
        "Umsätze\nName|Muster\nBank|12345\n\nTag|Art|Betrag\n2025-03-02|Strom|-85\n2025-03-04|Lohn|1100");
  }

  @Test
  void takesNoTitleWithADateForALevelOfTheHeader() {
    assertRoles(
        "tH...",
        "Report_A|3/13/2025\nPerson ID|Group|Detail|Language\n6101|Blue||English\n6102|Red||French\n6103|Blue");
  }

  @Test
  void splitsSectionsOfAnExportThatFollowOnWithoutAGap() {
    Found found =
        Found.in(
            Grid.of(
                """
        Statement|Header|Field Name|Field Value
        Statement|Data|Title|Activity Statement
        Statement|Data|Period|March 2025
        Interest|Header|Currency|Date|Description|Amount
        Interest|Data|EUR|2025-03-05|Savings|14.25
        Interest|Data|EUR|2025-03-19|Deposit|31.75
        Interest|Data|Total|||46
        Positions|Header|Currency|Symbol|Quantity|Value
        Positions|Data|EUR|ASH|40|2210.4
        Positions|Data|EUR|ELM|15|1876.05
        """));
    assertThat(found.layout.tables()).extracting(TableLayout::dataRows).containsExactly(2L, 2L, 2L);
  }

  @Test
  void keepsTheRecordBesideANeighboursTotal() {
    Found found =
        Found.in(
            Grid.of(
                """
        Income|Amount||Cost|Paid
        Sales|9012.5||Rent|1200
        Grants|410||Wages|5123.25
        Fees|77.25||TOTAL|6323.25
        TOTAL|9499.75
        """));
    assertThat(found.records)
        .containsExactly("Sales|9012.5", "Grants|410", "Fees|77.25", "Rent|1200", "Wages|5123.25");
  }

  @Test
  void keepsTheFirstRowOfAListWithoutAHeader() {
    assertRoles("....", "A1001\nA1002\nA1007\nA1010");
    assertRoles("...", "ann@example.org\nbo@example.org\ncy@example.org");
    assertRoles("...", "SKU-101|Bolts|grey\nSKU-102|Nuts|black\nSKU-107|Pins|red");
  }

  @Test
  void givesSeveralLabelledValuesAboveATableAsItsTitles() {
    Found found =
        Found.in(
            Grid.of(
                "Sales report\nMonth ended|2025-01-31\nRun date|2025-02-04\n\nBranch|Amount\nA|1.5\nB|7"));

    assertThat(found.table().head().titles())
        .containsExactly("Sales report", "Month ended: 2025-01-31", "Run date: 2025-02-04");
  }

  @Test
  void readsAFormWithTwoFieldsInEachRow() {
    Found found =
        Found.in(
            Grid.of(
                "Site visit\n\nSite|S1||Date|2025-01-14\nInspector|Jo||Score|71\nRegion|West||Passed|Yes"));

    assertThat(found.headers())
        .containsExactly("Site", "Date", "Inspector", "Score", "Region", "Passed");
    assertThat(found.records).containsExactly("S1|2025-01-14|Jo|71|West|Yes");
  }

  private static List<String> sums(String sheet) {
    TableHead head = Found.in(Grid.of(sheet)).table().head();
    return head.columns().stream()
        .filter(column -> !head.addsUp(column).isEmpty())
        .map(column -> column.number() + "=" + head.addsUp(column))
        .toList();
  }
}
