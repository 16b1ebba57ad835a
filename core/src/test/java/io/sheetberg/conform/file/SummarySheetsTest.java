package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SummarySheetsTest {
  private static final String CONTRACT = "columns: {product: string, units: long, sales: double}";

  @Test
  void aQuarterBesideItsMonthsIsPassedOver() {
    Load load = Load.plain().file("sales 2025.xlsx", book("Jan", "Feb", "Q1").bytes());

    assertThat(load.values()).containsExactly("402.13", "358.77", "519.06", "473.52");
    assertThat(reasons(load)).containsExactly("Q1: it adds up 2 other sheets of sales");
  }

  @Test
  void soIsAGroupBesideItsBranchesUnlessTheContractListsIt() {
    byte[] book = book("North", "South", "Group").bytes();

    assertThat(reasons(Load.contract(CONTRACT).file("sales.xlsx", book)))
        .containsExactly("Group: it adds up 2 other sheets of t");
    assertThat(Load.contract(CONTRACT + "\nsheets: \"*\"").file("sales.xlsx", book).rows())
        .hasSize(6);
  }

  @Test
  void aPlanBesideItsOutcomeAndTheirDifferenceLoads() {
    assertThat(Load.contract(CONTRACT).xlsx(book("Actual", "Variance", "Plan")).rows()).hasSize(6);
  }

  @Test
  void aMonthThatEqualsTwoOthersLoads() {
    assertThat(Load.plain().file("sales 2025.xlsx", book("Jan", "Feb", "Mar").bytes()).rows())
        .hasSize(6);
  }

  @Test
  void roundSumsProveNothing() {
    Book book = new Book("Jan").row("product", "sales").row("Bolts", 400).row("Nuts", 100);
    book.sheet("Feb").row("product", "sales").row("Bolts", 300).row("Nuts", 200);
    book.sheet("Q1").row("product", "sales").row("Bolts", 250).row("Nuts", 750);

    assertThat(reasons(Load.plain().file("sales 2025.xlsx", book.bytes()))).isEmpty();
  }

  /** The last sheet is the sum of the first two. */
  private static Book book(String first, String second, String last) {
    Book book = new Book(first).row("product", "units", "sales");
    book.row("Bolts", 311, 402.13).row("Nuts", 274, 358.77);
    book.sheet(second).row("product", "units", "sales");
    book.row("Bolts", 402, 519.06).row("Nuts", 385, 473.52);
    book.sheet(last).row("product", "units", "sales");
    return book.row("Bolts", 713, 921.19).row("Nuts", 659, 832.29);
  }

  private static List<String> reasons(Load load) {
    return load.result().sheets().stream()
        .filter(sheet -> sheet.reason() != null)
        .map(sheet -> sheet.sheet() + ": " + sheet.reason())
        .toList();
  }
}
