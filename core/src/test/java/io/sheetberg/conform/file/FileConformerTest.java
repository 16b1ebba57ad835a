package io.sheetberg.conform.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.Comment;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class FileConformerTest {
  private static final String REQUIRES_ID =
      "columns: {id: {type: string, required: true}, amount: double}";

  @Test
  void aFileInWhichNoSheetIsClaimedIsHeld() {
    Load load = Load.contract(REQUIRES_ID).csv("Loan Ref,Amount\na,1\nb,5\n");

    assertThat(load.result().held()).contains("lacks id for t", "\"Loan Ref\"", "`aliases`");
  }

  @Test
  void aNamedSheetWithoutARequiredColumnHoldsTheFile() {
    Book book = new Book("Loan  BOOK 1").row("Ref", "Amount").row("a", 1).row("b", 5);
    Load load = Load.contract("sheets: loan book*\n" + REQUIRES_ID).xlsx(book);

    assertThat(load.result().held())
        .startsWith("Sheet \"Loan  BOOK 1\" lacks the required column id");
  }

  @Test
  void aFileWithoutATableSaysSo() {
    byte[] empty = new Book("Data").bytes();

    assertThat(Load.plain().file("a.xlsx", empty).events("no_table")).hasSize(1);
    assertThat(Load.contract("sheets: Data").file("a.xlsx", empty).result().held())
        .contains("\"Data\" has no table");
  }

  @Test
  void twoContractsForOneSheetHoldTheFile() {
    Load load =
        Load.configured("tables: {a: {files: \"*a.csv\"}, b: {files: \"d*.csv\"}}").column("1");

    assertThat(load.result().held()).contains("more than one contract: a, b");
  }

  @Test
  void aColumnOfAnotherTypeHoldsTheFile() {
    Load five = Load.plain().knowing("value", ColumnType.DOUBLE).column("m", "n", "o", "p", "q");
    Load four = Load.plain().knowing("value", ColumnType.DOUBLE).column("m", "n", "o", "p");

    assertThat(five.result().held()).contains("5 values for value", "double", "B2");
    assertThat(five.events("type_conflict")).containsExactly(five.result().held());
    assertThat(four.result().held()).isNull();
  }

  @Test
  void tooManyInvalidRecordsHoldTheFile() {
    String half = "id,amount\n" + "a,1.5\nb,x\n".repeat(5);

    assertThat(Load.contract(REQUIRES_ID).csv(half).result().held()).isNull();
    assertThat(Load.contract(REQUIRES_ID).csv(half + "c,y\n").result().held())
        .contains("6 of the 11 records for t", "B3", "`max_invalid`");
    assertThat(Load.contract("max_invalid: 0.1\n" + REQUIRES_ID).csv(half).result().held())
        .contains("more than 10%");
  }

  @Test
  void unclaimedRowsNeverEnterAContractsTable() {
    Load load =
        Load.configured("tables: {loans: {files: \"bank/*\"}}")
            .file("Loans 2025-01.csv", "id,amount\na,1\n".getBytes(UTF_8));

    assertThat(load.tables).containsOnlyKeys("loans_unmatched");
  }

  @Test
  void anIgnoredFileIsNotOpened() {
    Load load = Load.configured("unmatched: ignore").file("photo.jpg", new byte[] {0, 1, 2});

    assertThat(load.result()).isEqualTo(new FileResult(List.of(), List.of(), null, false, 0));
  }

  @Test
  void hiddenSheetsAndOurOwnCommentsAreLeftOut() {
    Book book =
        new Book("Sales").row("name", "amount").row("a", 1).comment(1, "Finance", "Estimate");
    book.row("b", 5).comment(1, "Sheetberg", "Not a number");
    Load load = Load.plain().xlsx(book.sheet("Scratch").hidden().row("x", "y").row("a", 1));

    assertThat(load.comments).containsExactly(new Comment(2, 2, "Finance", "Estimate"));
    assertThat(load.result().comments()).isEqualTo(1);
    assertThat(load.result().sheets())
        .extracting(SheetResult::reason)
        .containsExactly(null, "the sheet is hidden");
  }

  @Test
  void tablesOfOneSheetShareANameOnlyWithTheirHeaders() {
    Book book = new Book("Sheet1");
    book.row("Name", "Amount").row("a", 11).row("b", 25).row("c", 17).row().row();
    book.row("Region", "Staff", "Sites").row("n", 4, 2).row("s", 9, 7).row("w", 6, 1).row().row();
    book.row("Name", "Amount").row("d", 31).row("e", 12).row("f", 18);
    Load load = Load.plain().xlsx(book);

    assertThat(load.tables).containsOnlyKeys("data", "data_2");
    assertThat(load.tables.get("data")).hasSize(6);
  }

  @Test
  void theSheetsTotalIsCheckedAgainstItsValidRecords() {
    String rows = "Name,Amount\na,10\nb,25\nc,-4\nd,8\nTotal,";
    Load matched = Load.plain().csv(rows + "39\n");
    Load mismatch = Load.plain().csv(rows + "45\n");
    Load incomplete =
        Load.contract("columns: {amount: {type: double, minimum: 0}}").csv(rows + "39\n");

    assertThat(matched.sheet().totalsCheck()).isEqualTo("matched");
    assertThat(matched.skipped).containsExactly("6 total: Total | 39");
    assertThat(incomplete.sheet().totalsCheck()).isEqualTo("incomplete");
    assertThat(mismatch.sheet().totalsCheck()).isEqualTo("mismatch");
    assertThat(mismatch.events("totals_mismatch"))
        .singleElement()
        .asString()
        .contains("45 in B6", "39");
    assertThat(Load.plain().column("1", "5").sheet().totalsCheck()).isEqualTo("none");
  }

  @Test
  void sheetsReadAtOnceSeeTheTypesOfThoseBeforeThem() {
    Random random = new Random(3);
    Book book = new Book("Jan 2025").row("name", "size").row("a", "x1").row("b", "x2");
    for (String month : List.of("Feb", "Mar", "Apr")) {
      book.sheet(month + " 2025").row("name", "size", "amount");
      for (int row = 0; row < 5000; row++) {
        book.row("n" + random.nextLong(), "1.50", random.nextDouble());
      }
    }
    byte[] bytes = book.bytes();
    List<Executor> executors = List.of(Runnable::run, task -> new Thread(task).start(), task -> {});

    for (Executor executor : executors) {
      Load load = Load.plain().on(executor).file("sales.xlsx", bytes);
      assertThat(load.rows()).hasSize(15_002).startsWith("a|x1");
      assertThat(load.rows().subList(2, 15_002)).allMatch(row -> row.contains("|1.50|"));
      assertThat(load.opened).as("the sheets were guessed at, then read again").hasValue(7);
    }
  }

  @Test
  void aSinksFailurePassesThrough() {
    IllegalStateException full = new IllegalStateException("The disk is full");
    Load load =
        Load.plain()
            .onRecords(
                () -> {
                  throw full;
                });

    assertThatThrownBy(() -> load.csv("name,amount\n" + "a,1.5\nb,7\n".repeat(20_000)))
        .isSameAs(full);
  }

  @Test
  void anInterruptEndsTheReading() {
    Load load = Load.plain().onRecords(Thread.currentThread()::interrupt);

    assertThatThrownBy(() -> load.csv("name,amount\n" + "a,1.5\nb,7\n".repeat(20_000)))
        .isInstanceOf(CancellationException.class)
        .hasMessage("Reading was interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }
}
