package io.sheetberg.conform.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sheetberg.values.ColumnType;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.FormulaError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      quoteCharacter = '`',
      textBlock =
          """
          10; 2.5; (3); $1,200; 12%       > double    > 10; 2.5; -3; 1200; 0.12
          1.234; 2,5                      > double    > 1234; 2.5
          1,234; 17                       > double    > 1234; 17
          1.234; 17                       > double    > 1.234; 17
          1,234.50; 1.234,50              > double    > 1234.5; 1234.5
          10; -; n/a; 4                   > double    > 10; null; null; 4
          red; -; n/a                     > string    > red; -; n/a
          007; 120                        > string    > 007; 120
          1234567890123456789; 5          > string    > 1234567890123456789; 5
          '0042; 'A17; 's-Hertogenbosch   > string    > 0042; A17; 's-Hertogenbosch
          13/04/2025; 03/04/2025          > date      > 2025-04-13; 2025-04-03
          03/04/2025; 04/13/2025          > date      > 2025-03-04; 2025-04-13
          1 May 1924; 12th March 25       > date      > 1924-05-01; 1925-03-12
          2025-01-02; 2025-01-03; 45661   > date      > 2025-01-02; 2025-01-03; 2025-01-04
          2025-01-02; 2025-01-03 10:30    > timestamp > 2025-01-02T00:00:00; 2025-01-03T10:30:00
          TRUE; false                     > boolean   > true; false
          yes; no                         > string    > yes; no
          """)
  void readsAColumnByAllItsValues(String cells, String type, String values) {
    Load load = Load.plain().column(cells.split("; ", -1));

    assertThat(load.lastType()).isEqualTo(type);
    assertThat(String.join("; ", load.values())).isEqualTo(values);
  }

  @Test
  void nineInTenDecideAndTheRestAreInvalid() {
    Load nine = Load.plain().column(ObjectArrays.concat(values(9, row -> row + ".5"), "2 lots"));
    Load eight = Load.plain().column(ObjectArrays.concat(values(8, row -> row + ".5"), "2 lots"));

    assertThat(nine.lastType()).isEqualTo("double");
    assertThat(nine.reason()).startsWith("B11 (value): \"2 lots\" is not a number.");
    assertThat(nine.invalid.get(0).raw())
        .containsEntry("name", "item 9")
        .containsEntry("value", "2 lots");
    assertThat(eight.lastType()).isEqualTo("string");
  }

  @Test
  void placeholdersAndErrorsHaveNoVote() {
    Load load =
        Load.plain()
            .xlsx(
                new Book("Sheet1")
                    .row("item", "amount")
                    .row("a", 10)
                    .row("b", "TBC")
                    .row("c", FormulaError.REF)
                    .row("d", FormulaError.DIV0)
                    .row("e", "#N/A"));

    assertThat(load.rows()).containsExactly("a|10", "d|null", "e|null");
    assertThat(load.errors()).containsExactly("B3 type", "B4 formula");
    assertThat(load.events("no_value")).singleElement().asString().contains("B5, B6", "amount");
  }

  @Test
  void aColumnWithoutAValueFixesNoType() {
    Load load = Load.plain().csv("name,amount,later,soon\na,1,,TBC\nb,2,-,TBC\n");

    assertThat(load.columns()).containsExactly("name string", "amount double");
    assertThat(load.events("no_type")).singleElement().asString().contains("soon", "D2, D3");
  }

  @Test
  void codesAreText() {
    Load load =
        Load.plain()
            .xlsx(
                new Book("Sheet1")
                    .row("Account No", "Branch", "Units")
                    .row(4210024000L, new Book.Shown(99, "000000"), 3)
                    .row(4210024001L, new Book.Shown(120099, "000000"), 4));

    assertThat(load.columns())
        .containsExactly("account_no string", "branch string", "units double");
    assertThat(load.rows()).containsExactly("4210024000|000099|3", "4210024001|120099|4");
  }

  @Test
  void aCodeIsNotCutToFitAnInferredNumberColumn() {
    Load load = Load.plain().knowing("value", ColumnType.DOUBLE).column("20099", "01234");

    assertThat(load.values()).containsExactly("20099");
    assertThat(load.reason()).contains("\"01234\" looks like a code");
  }

  @Test
  void whatTheColumnCannotSettleIsInvalidOrLeftToTheLocale() {
    String[] dates = {"03/04/2025", "05/06/2025"};
    String[] numbers = {"850", "1.200", "12.345"};

    assertThat(Load.plain().column(dates).unreadCells().get(0))
        .contains("B2", "ambiguous", "`locale`");
    assertThat(Load.plain().column(numbers).reason()).contains("B3", "ambiguous", "`locale`");
    assertThat(Load.configured("locale: en-US").column(dates).values()).startsWith("2025-03-04");
    assertThat(Load.configured("locale: de-DE").column(numbers).values())
        .containsExactly("850", "1200", "12345");
  }

  @Test
  void aPointIsTakenAsDecimalOnRecordExceptInAWorkbooksText() {
    Load csv = Load.plain().column("7.421", "1.093");
    Load book =
        Load.plain()
            .xlsx(new Book("Sheet1").row("name", "value").row("a", "7.421").row("b", "1.093"));

    assertThat(csv.values()).containsExactly("7.421", "1.093");
    assertThat(csv.events("mark_assumed")).singleElement().asString().contains("7.421", "`locale`");
    assertThat(book.errors()).containsExactly("B2 type", "B3 type");
    assertThat(Load.plain().column("7.421", "1.5").result().events()).isEmpty();
  }

  @Test
  void aSemicolonFileIsNeverTakenForEnglish() {
    assertThat(Load.plain().csv("Name;Value\na;1,234\nb;7,421\n").errors())
        .containsExactly("B2 type", "B3 type");
  }

  @Test
  void serialNumbersUnderADateHeaderAreDates() {
    Load load = Load.plain().csv("Name,Due date,Sales to date\na,45661,45661\nb,45662,30100\n");

    assertThat(load.rows()).containsExactly("a|2025-01-04|45661", "b|2025-01-05|30100");
  }

  @Test
  void datesThatExcelHasHalfConvertedAreAnEvent() {
    Book book = new Book("Sheet1").row("name", "day").row("a", LocalDate.of(2025, 3, 4));
    book.row("b", LocalDate.of(2025, 11, 4)).row("c", "13/04/2025").row("d", "28/04/2025");

    assertThat(Load.plain().xlsx(book).events("dates_suspect"))
        .singleElement()
        .asString()
        .contains("wrong way round");
  }

  @Test
  void theSheetsOtherAmountsSettleTheDecimalMark() {
    Load load = Load.plain().csv("name;price;units\na;2,50;1.234\nb;3,75;2.345\n");

    assertThat(load.rows()).containsExactly("a|2.5|1234", "b|3.75|2345");
  }

  @Test
  void aDateIsNotSwappedToFit() {
    Load load =
        Load.plain()
            .column(ObjectArrays.concat(values(12, row -> (13 + row) + "/04/2025"), "04/13/2025"));

    assertThat(load.values()).endsWith("null");
    assertThat(load.unreadCells())
        .singleElement()
        .asString()
        .contains("B14", "the other way round");
  }

  @Test
  void theWholeSheetDecidesHoweverItStarts() {
    Load text = Load.plain().column(values(30_000, row -> row < 20_000 ? row + ".5" : "x" + row));
    Load late = Load.plain().column(values(30_000, row -> row == 29_990 ? "7.5" : ""));
    Load order =
        Load.plain().column(values(9_000, row -> row < 8_999 ? "03/04/2025" : "4/13/2025"));
    Load mark = Load.plain().column(values(9_000, row -> row < 8_999 ? "1,234" : "2,5"));

    assertThat(text.lastType()).isEqualTo("string");
    assertThat(text.values()).hasSize(30_000);
    assertThat(late.lastType()).isEqualTo("double");
    assertThat(late.values().get(29_990)).isEqualTo("7.5");
    assertThat(order.values()).hasSize(9_000).startsWith("2025-03-04");
    assertThat(mark.values()).hasSize(9_000).startsWith("1.234");
  }

  @Test
  void aRightGuessTakesOnePass() {
    assertThat(Load.plain().column(values(20_000, row -> row + ".25")).opened).hasValue(1);
  }

  @Test
  void aKnownTypeGivesTheRowsThatInferringItGave() {
    List<String> odd =
        List.of("", "-", "TBC", "007", "x", "1,234", "45661", "#N/A", "#REF!", "true", "1/2/2025");
    List<IntFunction<String>> usual =
        List.of(n -> n + ".5", n -> "2025-01-" + (10 + n % 19), n -> "w" + n, n -> "false");
    Random random = new Random(5);
    for (int round = 0; round < 80; round++) {
      IntFunction<String> kind = usual.get(round % usual.size());
      String[] cells =
          values(
              30,
              row ->
                  row > 2 && random.nextInt(9) == 0
                      ? odd.get(random.nextInt(odd.size()))
                      : kind.apply(random.nextInt(999)));
      Load inferred = Load.plain().column(cells);
      ColumnType type = Objects.requireNonNull(inferred.sheet().target()).columns().get(1).type();
      Load known = Load.plain().knowing("value", type).column(cells);

      assertThat(known.rows()).isEqualTo(inferred.rows());
      assertThat(known.invalid).isEqualTo(inferred.invalid);
      assertThat(inferred.rows().size() + inferred.invalid.size() + inferred.skipped.size())
          .isEqualTo(30);
    }
  }

  @Test
  void everyFormatGivesTheSameRowsTypesAndSketch() {
    Random random = new Random(7);
    Book book = new Book("Sheet1").row("Code", "Day", "Amount", "Paid");
    StringBuilder csv = new StringBuilder("Code,Day,Amount,Paid\n");
    StringBuilder json = new StringBuilder();
    StringBuilder reversed = new StringBuilder("Paid,Amount,Day,Code\n");
    for (int row = 0; row < 50; row++) {
      String code = "0" + random.nextInt(9999);
      LocalDate day = LocalDate.of(2025, 1, 1).plusDays(random.nextInt(300));
      double amount = random.nextInt(999_999) / 100.0;
      boolean paid = random.nextBoolean();
      book.row(code, day, amount, paid);
      csv.append(code + "," + day + "," + amount + "," + paid + "\n");
      reversed.append(paid + "," + amount + "," + day + "," + code + "\n");
      json.append(
          "{\"Code\":\"%s\",\"Day\":\"%s\",\"Amount\":%s,\"Paid\":%s}\n"
              .formatted(code, day, amount, paid));
    }
    Load expected = Load.plain().xlsx(book);

    for (StringBuilder text : List.of(csv, json)) {
      Load load = Load.plain().file("data.txt", text.toString().getBytes(UTF_8));
      assertThat(load.columns()).isEqualTo(expected.columns());
      assertThat(load.rows()).isEqualTo(expected.rows());
      assertThat(load.sheet().sketch().hashes()).isEqualTo(expected.sheet().sketch().hashes());
    }
    assertThat(Load.plain().csv(reversed.toString()).sheet().sketch().hashes())
        .isEqualTo(expected.sheet().sketch().hashes())
        .hasSize(50)
        .isSorted();
  }

  @Test
  void theSketchKeepsTheSmallestHashes() {
    int[] all = Load.plain().column(values(20_000, row -> "v" + row)).sheet().sketch().hashes();
    int[] part = Load.plain().column(values(1_000, row -> "v" + row)).sheet().sketch().hashes();

    assertThat(all).hasSize(1024).isSorted().doesNotHaveDuplicates();
    assertThat(all).contains(IntStream.of(part).filter(hash -> hash <= all[1023]).toArray());
  }

  private static String[] values(int count, IntFunction<String> value) {
    return IntStream.range(0, count).mapToObj(value).toArray(String[]::new);
  }
}
