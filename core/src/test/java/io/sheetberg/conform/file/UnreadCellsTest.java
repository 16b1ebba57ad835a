package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.values.ColumnType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnreadCellsTest {
  private static final String ROWS = "north,2025-03-01,10,2\n".repeat(20);
  private static final String HEADER = "site,opened,amount,units\n";

  @Test
  void aWordInAGuessedColumnKeepsNoAmountOut() {
    Load load = Load.plain().csv(HEADER + ROWS + "south,New site,5,<5\nwest,#REF!,7,1\n");

    assertThat(load.rows()).endsWith("south|null|5|null", "west|null|7|1");
    assertThat(load.invalid).isEmpty();
    assertThat(load.sheet().rowsUnfit()).isEqualTo(2);
    assertThat(load.sheet().cellsUnread()).isEqualTo(3);
    assertThat(load.events("cells_unread")).hasSize(2).first().asString().contains("B22, B23");
  }

  @Test
  void aRecordWithNoReadableAmountIsInvalidWithAllItsFaults() {
    Load load = Load.plain().csv(HEADER + ROWS + "south,soon,TBC,\n");

    assertThat(load.errors()).containsExactly("B22 type", "C22 type");
    assertThat(load.sheet().cellsUnread()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"<5", "< 10", "NR", "x", "Suppressed", "k.A.", "fewer than 5"})
  void withheldFiguresNeitherMakeAColumnTextNorHoldItsFile(String mark) {
    String rows = "north,%1$s,7\nsouth,%1$s,%1$s\nwest,340,9\n".formatted(mark).repeat(6);
    Load load = Load.plain().csv("site,pupils,staff\n" + rows);

    assertThat(load.result().held()).isNull();
    assertThat(load.rows()).hasSize(12).startsWith("north|null|7", "west|340|9");
    assertThat(load.invalid).hasSize(6);
    assertThat(load.sheet().cellsUnread()).isEqualTo(6);
  }

  @Test
  void aRemarkInAShortTableLeavesTheTypesAlone() {
    String rows = "north,2025-03-01,10.5,2\n".repeat(3);

    assertThat(Load.plain().csv(HEADER + rows + "south,Ongoing,see note,4\n").rows())
        .endsWith("south|null|null|4");
  }

  @Test
  void ticksBandsAndGradesStayText() {
    Load load =
        Load.plain().csv("paid,age,grade,floor,fee\n" + "x,5-9,1,2,7\n".repeat(4) + "150,<5,C,G,9");

    assertThat(load.rows()).startsWith("x|5-9|1|2|7").endsWith("150|<5|C|G|9");
  }

  @Test
  void aYearIsNoAmount() {
    Load load =
        Load.plain().csv("year,site,amount\n" + "2024,north,5\n".repeat(3) + "2025,south,TBC\n");

    assertThat(load.errors()).containsExactly("C5 type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "columns: {opened: date}",
        "columns: {opened: {required: true}}",
        "columns: {site: {}, opened: {}}\nkey: [site, opened]"
      })
  void whatAContractDeclaresStillMakesARecordInvalid(String rule) {
    Load load = Load.contract(rule).csv(HEADER + ROWS + "south,New site,5,1\n");

    assertThat(load.errors()).containsExactly("B22 type");
  }

  @Test
  void unreadCellsCountTowardsAHold() {
    Load load =
        Load.plain()
            .knowing("opened", ColumnType.DATE)
            .csv(HEADER + ROWS + "south,soon,5,1\n".repeat(21));

    assertThat(load.result().held()).contains("21 of the 41 records", "B22");
  }

  @Test
  void anAmountMergedAcrossRecordsCountsOnce() {
    Book book = new Book("Orders").row("Order", "Item", "Price", "Freight");
    book.row("A", "Tea", 4, 12.5)
        .row("A", "Milk", "", "")
        .row("B", "Salt", 2, 3.5)
        .row("C", "Rice", 1, 2);

    assertThat(Load.plain().xlsx(book.merge("C2:C3").merge("D2:D3")).rows())
        .startsWith("A|Tea|4|12.5", "A|Milk|4|null");
  }

  @Test
  void aStruckRecordIsInvalidUnlessTheContractSaysOtherwise() {
    Book book = new Book("Orders").row("Item", "Site", "Amount").row("Tea", "York", 4);
    book.row("Milk", "Hull", 2).strike(0, 1, 2).row("Salt", "Bath", 1).strike(2);
    byte[] file = book.row("Rice", "Ely", 3).strike(1).bytes();
    Load plain = Load.plain().file("data.xlsx", file);
    Load skipping = Load.contract("struck: skip").file("data.xlsx", file);

    assertThat(plain.rows()).containsExactly("Tea|York|4", "Rice|null|3");
    assertThat(plain.errors()).containsExactly("null struck", "null struck");
    assertThat(plain.unreadCells()).singleElement().asString().contains("B5 Ely", "struck through");
    assertThat(skipping.skipped)
        .containsExactly("3 struck: Milk | Hull | 2", "4 struck: Salt | Bath | 1");
    assertThat(Load.contract("struck: keep").file("data.xlsx", file).values())
        .containsExactly("4", "2", "1", "3");
  }
}
