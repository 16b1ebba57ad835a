package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.workbook.CellRange;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesTest {
  @Test
  void splitsStackedTables() {
    Found found =
        assertRoles(
            "tH..TtH..",
            """
            Sales
            Product|Revenue
            Bolts|120
            Nuts|45
            Total|165

            Staff
            Name|Grade|Salary
            Ann|B|41000
            Bo|C|38500
            """);
    assertThat(found.layout.tables())
        .extracting(table -> table.head().caption())
        .containsExactly("Sales", "Staff");
  }

  @Test
  void takesNoRecordAfterAGapForAHeader() {
    assertRoles(
        "H....", "Name|Amount|Status\nAnn|10|paid\nBo|12|paid\n\nCy|refused|open\nDi|14|paid");
    assertRoles("H....", "Name|Amount\nAnn|10\nBo|12\n\nCy|2020\nDi|14");
  }

  @Test
  void splitsTablesSideBySide() {
    Found found =
        assertRoles(
            "HH....T..T",
            """
            County|Sales||County|Sales
            Adams|650||Adams|1247
            Weld|377||Bent|153
            Total|1027||Park|634
            |||Weld|290
            |||Total|2324
            """);
    assertThat(found.layout.tables()).extracting(TableLayout::dataRows).containsExactly(2L, 4L);
  }

  @Test
  void reportsACellBesideATable() {
    Found found = assertRoles("H.n..", "Item|Qty\nBolts|3|||check this\nNuts|4\nPins|9");
    assertThat(found.reasons).containsEntry(2, "it stands beside the table");
    assertThat(found.headers()).containsExactly("Item", "Qty");
  }

  @Test
  void skipsTheHeaderAndTitleAtAPageBreak() {
    assertRoles(
        "tH..ntR..",
        """
        Open orders
        Item|Colour|Qty
        Bolts|grey|3
        Nuts|black|4
        Page 1 of 2

        Open orders
        Item|Colour|Qty
        Pins|red|9
        Tacks|red|20
        """);
  }

  @Test
  void takesASectionFromARepeatedHeader() {
    Found found =
        assertRoles(
            "H..R..",
            "Senate|Ward A|Ward B\nAsh|22|31\nBirch|26|12\nMayor|Ward A|Ward B\nElm|9|40\nFir|37|5");
    assertThat(found.sections).containsEntry(5, "Mayor");
  }

  @Test
  void keepsSparseRecords() {
    assertRoles("H....", "Item|Colour|Qty\na|red|1\nb\n|blue|2\nd");
    assertRoles("H....", "Name|Phone|Town\nAnn\nBo||York\nCy\nDee|0113 496 0000|Leeds");
    assertRoles("H...", "Order|Qty|Price\nA1001|3|2.5\n\nA1002\nA1003|1|9");
  }

  @Test
  void findsNoSectionsWhereEveryColumnIsMostlyEmpty() {
    assertRoles(
        "H........",
        "Name|Town|Qty|Fee|Tax|Due\nAnn||1\n|York||2.5\nBo\n|||4|8\n||7|||3\n|Hull|||5\n||2|||6\n|Bath||9");
  }

  @Test
  void skipsFootnotesAndFormulasCopiedTooFar() {
    assertRoles(
        "H..nn", "Area|May|June\nEast|3|5\nWest|4|8\n1. Excludes the islands.\np : preliminary");
    assertRoles("H..nn", "Item|Unit|Qty|Cost\na|kg|3|7.5\nb|kg|4|8\n|||0\n|||0");
  }

  @Test
  void fillsMergedCellsAndReportsMergedNumbers() {
    Grid grid =
        Grid.of("Team|Item|Fee\nred|a|10\n|b\nblue|c|5\n|d|7").merge(2, 1, 3, 1).merge(2, 3, 3, 3);
    Found found = Found.in(grid);
    assertThat(found.records).containsExactly("red|a|10", "red|b|10", "blue|c|5", "|d|7");
    assertThat(found.table().mergedNumbers()).containsExactly(new CellRange(2, 3, 3, 3));
  }

  @Test
  void doesNotCopyACellThatIsMergedOnlyToWidenItsColumn() {
    Grid grid = Grid.of("Item||Fee\na||10\nb||5");
    for (int row = 1; row <= 3; row++) {
      grid.merge(row, 1, row, 2).merge(row, 3, row, 4);
    }
    Found found = Found.in(grid);
    assertThat(found.records).containsExactly("a|10", "b|5");
    assertThat(found.table().mergedNumbers()).isEmpty();
  }

  @Test
  void passesOverSheetsWithoutData() {
    assertThat(passedOver(Grid.of(""))).isEqualTo("the sheet is empty");
    assertThat(passedOver(Grid.of("Management pack\n\nFigures are in dollars and exclude tax.")))
        .isEqualTo("notes, with no table");
    assertThat(passedOver(Grid.of("Number|Note\n1|Rounded\n2|Revised").named("Notes")))
        .isEqualTo("notes, with no table");
    assertThat(passedOver(Grid.of("Contents\n\nSheet|Title|Page\nT1|Sales|2\nT2|Staff|3")))
        .isEqualTo("a cover or a list of contents");
  }

  @Test
  void loadsDataWhateverTheSheetIsCalled() {
    for (String name : new String[] {"Notes", "Index", "Credit notes"}) {
      assertThat(Found.in(Grid.of("Month|Value\nMay|101.5\nJune|99").named(name)).roles())
          .isEqualTo("H..");
    }
  }

  private static String passedOver(Grid grid) {
    Found found = Found.in(grid);
    assertThat(found.roles()).isEmpty();
    return String.valueOf(found.layout.passedOver());
  }

  @Test
  void startsNoTableAtARecordWithoutFigures() {
    for (String word : List.of("#", "Closed")) {
      assertRoles(
          "H.....",
          """
          Area|2023|2024|2025
          Alder|275|286|287
          Birch|243|234|230

          Cedar|WORD|WORD|WORD
          Dale|89|94|95
          Elm|515|523|469
          """
              .replace("WORD", word));
    }
  }

  @Test
  void splitsTablesWhoseGroupsAreTheSameOverOtherLabels() {
    Found found =
        assertRoles(
            "HH..HH..",
            """
            Kind|2023||2024
            |Farms|Hectares|Farms|Hectares
            Wheat|311|40213|274|35877
            Oats|402|51906|385|47352
            Kind|2023||2024
            |Herds|Animals|Herds|Animals
            Cows|219|28731|467|60118
            Pigs|55|1204|61|1399
            """);
    assertThat(found.layout.tables()).hasSize(2);
  }

  @Test
  void splitsTablesSideBySideThatRepeatOnlyTheirFiguresLabels() {
    Found found =
        Found.in(
            Grid.of(
                """
                Crop|2023|2024||Herd|2023|2024
                Wheat|311|274||Dairy|4021|3587
                Oats|402|385||Beef|5190|4735
                Rye|219|467||Total cattle|9211|8322
                """));
    assertThat(found.records)
        .containsExactly(
            "Wheat|311|274", "Oats|402|385", "Rye|219|467", "Dairy|4021|3587", "Beef|5190|4735");
  }

  @Test
  void takesNoSectionsFromAListInWhichManyRecordsHaveNoFigures() {
    StringBuilder sheet = new StringBuilder("Indicator|2023|2024\n");
    for (int group = 1; group <= 9; group++) {
      sheet.append("Roads %s|%s.5|7.25\n".formatted(group, 40 + 3 * group));
      sheet.append("Rail %s|%s.5|9.75\n".formatted(group, 70 - 2 * group));
      sheet.append(group == 5 ? "Total emissions\nMethane\n" : "Ports\n");
    }
    assertRoles("H" + ".".repeat(28), sheet.toString());
  }
}
