package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HeaderTest {
  private static final String GROUPED =
      """
      Quarterly return
      Entity|North Ltd

      Line|North||South
      |Actual|Budget|Actual|Budget
      Rent|10.5|12|31|33
      Wages|71|69.5|18|25
      """;

  @Test
  void findsTheHeaderUnderTitlesAndSettings() {
    Found found =
        assertRoles(
            "tttH..n",
            """
            Table 3: Monthly sales
            Printed on:|2025-02-01
            Company|Acme
            Invoice|Date|Customer|Amount
            A1|2025-01-03|Birch|10
            A2|2025-01-04|Cedar|25
            Source: the sales ledger
            """);
    assertThat(found.table().head().caption()).isEqualTo("Table 3: Monthly sales");
  }

  @Test
  void joinsLevelsWhetherMergedOrNot() {
    List<String> expected =
        List.of("Line", "North/Actual", "North/Budget", "South/Actual", "South/Budget");
    assertThat(assertRoles("ttHH..", GROUPED).headers()).isEqualTo(expected);
    Grid merged = Grid.of(GROUPED).merge(4, 1, 5, 1).merge(4, 2, 4, 3).merge(4, 4, 4, 5);
    assertThat(Found.in(merged).headers()).isEqualTo(expected);
  }

  @Test
  void doesNotSpreadAHeaderThatIsOnlyWrapped() {
    Found found =
        assertRoles(
            "HH..",
            """
            |Deal|Gross||Net
            Party|number|amount|Fee|amount due
            Birch|7001|120.5|3|117.5
            Cedar|7002|80|2|78
            """);
    assertThat(found.headers())
        .containsExactly("Party", "Deal/number", "Gross/amount", "Fee", "Net/amount due");
  }

  @Test
  void takesYearsDatesAndRunsAsHeaders() {
    assertRoles("tH..", "Visitors\n|2021|2022\nMuseum|310|450\nZoo|2020|990");
    assertRoles("H..", "Site|2025-01-31|2025-02-28\nMuseum|310|450\nZoo|720|990");
    assertRoles("H..", "Week|1|2|3|4\nMuseum|31|45|12|9\nZoo|72|99|50|4");
  }

  @Test
  void takesALoneUnitUnderAPlainHeader() {
    assertRoles("HH...", "Item|Weight\n|kg\nApple|3\nPear|4.5\nPlum|7");
  }

  @Test
  void joinsLevelsAcrossEmptyRowsAndTakesARowOfUnits() {
    Found found =
        assertRoles(
            "tHHH..",
            """
            Table 8. Harvests

            State|Area||Yield


            |2006|2007|2006|2007
            Unit|(1,000)|(1,000)|(bushels)|(bushels)
            Iowa|12350|13850|166.5|171
            Ohio|2960|3610|159|150.5
            """);
    assertThat(found.table().head().headerRows()).containsExactly(3, 6, 7);
  }

  @Test
  void leavesOutACaptionAndAUnitInTheCorner() {
    assertRoles(
        "ttH..", "Staff\nWales|||Thousands\n|Officers|Clerks|Wardens\nMay|14|7|2\nJune|15|9|3");
  }

  @Test
  void leavesOutTitlesThatStandOverTheValues() {
    assertRoles(
        "ttH..", "|Abstract of votes\n|City of Seneca\n|Ash|Birch\nWard A|184|12\nWard B|135|40");
  }

  @Test
  void namesATimeSeriesByItsFirstRow() {
    assertRoles(
        "Htttt......",
        """
        |Hours worked|Jobs
        Unit|Hours|Number
        Frequency|Quarter|Quarter
        Observations|6|6
        Series code|A84K|A85W
        2020-03-01|291.5|14
        2020-06-01|260.1|12
        2020-09-01|275.9|13
        2020-12-01|288.4|15
        2021-03-01|290.2|15
        2021-06-01|295.3|16
        """);
  }

  @Test
  void keepsTheFirstRowOfASheetWithNoHeader() {
    assertThat(assertRoles("...", "Ash|3|2.5\nBirch|4|1.25\nCedar|9|7").headers())
        .containsExactly("", "", "");
    assertRoles("...", "Ann|ann@example.org\nBo|bo@example.org\nCy|cy@example.org");
  }

  @Test
  void keepsAFirstRecordWithWordsForNumbers() {
    assertRoles("H...", "Item|Qty\nBolts|some\nNuts|4\nPins|9");
    assertRoles("H...", "Item|Qty|Price\nBolts|n/a|TBC\nNuts|4|1.5\nPins|9|2");
  }

  @Test
  void loadsListsOfText() {
    assertRoles("H..", "Name|Street|Town\nAnn|1 Mill Lane|Leeds\nBo|4 High Street|York");
    assertRoles("H...", "Customer\nAsh\nTotal Tools\nCedar");
    assertRoles("tH....", "Accounts to close\n\nAccount\n1001\n1002\n1003\n1007");
  }

  @Test
  void findsAHeaderThatHasNoRowsYet() {
    assertThat(assertRoles("H", "Item|Qty").table().dataRows()).isZero();
    assertRoles("tH", "Orders\n\nItem|Colour|Qty");
  }

  @Test
  void leavesOutSpacersAndKeepsUnnamedColumns() {
    Found found = assertRoles("H..", "Item||Qty\nBolts||3|urgent\nNuts||4");
    assertThat(found.headers()).containsExactly("Item", "Qty", "");
    assertThat(found.records).containsExactly("Bolts|3|urgent", "Nuts|4|");
  }

  @Test
  void takesTheRowsThatTheContractGives() {
    LayoutHints none = LayoutHints.NONE;
    LayoutHints hints =
        new LayoutHints(List.of(2), 0, none.expectedHeader(), none.total(), none.record(), null);
    Found found = Found.in(Grid.of("Code|Name\n10|20\n11|35\n12|47"), hints);
    assertThat(found.roles()).isEqualTo("tH..");
  }

  @Test
  void startsAtTheHeadersThatTheContractExpects() {
    LayoutHints none = LayoutHints.NONE;
    LayoutHints hints =
        new LayoutHints(
            List.of(), 0, Set.of("Name", "Town")::contains, none.total(), none.record(), null);
    Grid grid = Grid.of("Region|North\nOwner|Bo\n\nName|Town\nAnn|Leeds\nCy|York");
    assertThat(Found.in(grid, hints).roles()).isEqualTo("ttH..");
  }

  @Test
  void givesACellAboveTheTable() {
    SheetScan scan = SheetScan.of(Grid.of(GROUPED), LayoutHints.NONE);
    assertThat(scan.row(2)).extracting(row -> row.text(1)).isEqualTo("North Ltd");
    assertThat(scan.row(3)).isNull();
  }

  @Test
  void keepsAFirstRecordThatHasWordsForItsFigures() {
    String header = "Area|Clinics||Visits\n|Open|Shut|Adults|Children\n";
    String rest = "Birch|12|3|480|95\nCedar|31|8|702|140\nDale|9|6|115|62\n";
    for (String first :
        List.of(
            "Alder|<5|<5|<100|40", "Alder|#|#|#|#", "Alder|Withheld|Withheld|Withheld|Withheld")) {
      assertRoles("HH....", header + first + "\n" + rest);
    }
  }

  @Test
  void keepsAFirstRecordWhoseTextsOtherRecordsHave() {
    assertRoles(
        "HH....",
        """
        |||2024||2025
        Area|Kind|Nation|Cases|Hours|Cases|Hours
        Alder|County|Wales|Not held|Refused|Not held|Refused
        Birch|County|Wales|12|310|15|342
        Cedar|City|Wales|7|95|4|88
        Dale|County|England|22|401|19|377
        """);
  }

  @Test
  void takesNoRowOfPricesForAnAttributeOfASeries() {
    assertRoles(
        "HH....",
        """
        From|North|North|South
        To|East|West|West
        Spot|0.44|0.42|0.02
        2025-01-01|0.39|0.35|0.09
        2025-02-01|0.31|0.32|0.17
        2025-03-01|0.64|0.46|0.11
        """);
  }

  @Test
  void takesNoLevelFromASettingBesideTheHeader() {
    assertRoles(
        "tH..",
        """
        |||Date|2025-01-01
        Order|State|Units
        A1|Ohio|12
        A2|Iowa|7
        """);
  }

  @Test
  void takesNoLevelFromATitleRepeatedForEachPage() {
    assertRoles(
        "tHH..",
        """
        |Births by week|||Births by week

        Area|Week|||Week
        |W1|W2|W3|W4|W5|W6
        Alder|14|17|12|19|22|13
        Birch|41|38|45|37|36|49
        """);
  }

  @Test
  void namesNoColumnAfterATitleInTheCorner() {
    String title =
        "Prices and earnings of listed companies, as used in the yearbook, brought up to date";
    Found found =
        Found.in(
            Grid.of(
                title
                    + "||Real|Real\nYear|Price|price|earnings\n1990|4.5|91.2|8.1\n1991|4.7|93.5|7.9"));
    assertThat(found.headers()).containsExactly("Year", "Price", "Real/price", "Real/earnings");
  }

  @Test
  void takesAPivotTablesNumbersForItsLabels() {
    Found found =
        assertRoles(
            "tH..T",
            """
            Sum of pupils|Column Labels
            Row Labels|201516|201617|Grand Total
            Infants|10091|10679|20770
            Juniors|30888|30740|61628
            Grand Total|40979|41419|82398
            """);
    assertThat(found.table().totalChecks()).hasSize(3).allMatch(TotalCheck::matches);
  }

  @Test
  void takesYearsWithAFootnotesNumberAndMonthsThatStartAgain() {
    assertRoles("H..", "Offence|2014|2015|20161\nTheft|14164|15883|17413\nFraud|902|877|1024");
    assertRoles("H..", "Region|10|11|12|1|2\nNorth|55|41|87|23|60\nSouth|19|72|36|94|48");
  }

  @Test
  void takesUnitsThatSkipAColumnOfCodes() {
    assertRoles(
        "HH..",
        "State|Code|2023|2024|2025\nUnit||(percent)|(percent)|(percent)\n"
            + "Ohio|39|68.4|70.1|73.2\nUtah|49|58.4|60.9|66.4");
  }

  @Test
  void takesAnAttributeOverPeriodsThatAreNoDates() {
    assertRoles(
        "HH..", "Commodity|Tin|Tea\nFrequency|Monthly|Monthly\n1990M1|50.3|81.8\n1990M2|51.1|83.4");
  }

  @Test
  void takesTheKeysNamesFromTheRowAboveTheYears() {
    Found found =
        assertRoles(
            "HH..",
            "Item|Unit\n||2021|2022|2023|2024\nEggs|dozen|27.8|30.1|33.9|41.8\nMilk|litre|5.5|6.1|7.2|8.4");
    assertThat(found.headers()).containsExactly("Item", "Unit", "2021", "2022", "2023", "2024");
  }

  @Test
  void takesAPhraseThatOpensTheSheetForItsTitleUnlessTheContractNamesThatLevel() {
    String sheet =
        "|New South Wales\nLine|Staff|Wages|Rent\nShops|31|402.13|77\nMills|27|358.77|91";
    assertRoles("tH..", sheet);
    LayoutHints none = LayoutHints.NONE;
    LayoutHints twoLevels =
        new LayoutHints(List.of(), 2, none.expectedHeader(), none.total(), none.record(), null);
    assertThat(Found.in(Grid.of(sheet), twoLevels).roles()).isEqualTo("HH..");
  }

  @Test
  void findsANarrowHeaderOverAShortFirstGroup() {
    assertRoles(
        "HHS..TS..T",
        """
        Supplier|Date|Reference|This year
        |||Amount|Fees|Units|Refunds
        North:
        Kauri|2025-01-28|R0|6946.75|3837.77|6854.71|821.89
        Net World|2025-01-11|R1|3235.67|6150.67|7428.49|8155.03
        |||10182.42|9988.44|14283.20|8976.92

        South:
        Wattle Inc|2025-01-17|R2|7224.15|8510.19|6412.57|4730.75
        Summit Hire|2025-01-19|R3|6833.45|6963.31|127.81|3962.79
        |||14057.60|15473.50|6540.38|8693.54
        """);
  }

  @Test
  void keepsARecordWhoseAmountsLookLikeYears() {
    String rest = "\nFood|311|274|402\nFuel|85|219|67";
    assertRoles("H...", "Item|Jan|Feb|Mar\nRent|2000|1950|2010" + rest);
    assertRoles("H...", "|Jan|Feb|Mar\nRent|2000|2000|2000" + rest);
    assertRoles("HS...", "|Jan|Feb|Mar\nCosts:\nRent|2000|2000|2000" + rest);
    assertRoles("H..S...", "Item|Jan|Feb|Mar" + rest + "\n\nHome:\nRent|2000|2000|2000" + rest);
    assertRoles("HH..", "|Q1|Q2|Q3\nItem|2024|2024|2024" + rest);
  }

  @Test
  void keepsAFirstRecordWhoseRanksAreInOrder() {
    assertRoles("H...", "Judge|A|B|C|D\nAnn|1|2|3|4\nBo|2|4|1|3\nCy|4|1|3|2");
  }

  @Test
  void takesTheKeysNamesFromUnderTheNamesOfTheLevels() {
    assertRoles(
        "HHH..",
        """
        |Theme|Age|Age|Work
        |Measure|Count|Rate|Score
        Code|Area
        W01|Anglesey|626|7.21|4.5
        W02|Gwynedd|639|9.93|3.2
        """);
  }

  @Test
  void takesAPivotTablesFiltersForTitles() {
    assertRoles(
        "ttttH..",
        """
        Rate|2.2
        Outcome|Critical
        Days|91

        Sum of cases|Column Labels
        Row Labels|None|Some|Most|Every
        100|150994.1|119315.58|99703.12|69328.98
        300|150894.7|119786.96|99713.12|69128.98
        """);
  }
}
