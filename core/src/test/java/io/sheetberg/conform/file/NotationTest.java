package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.values.ColumnType;
import org.junit.jupiter.api.Test;

/** Numbers whose meaning depends on how the rest of their column is written. */
class NotationTest {
  private static final String NOTE = "\n2 Too few answers to report.\n";

  @Test
  void aDigitInBracketsAmongStoredNumbersIsAFootnote() {
    Book book = new Book("Sheet1").row("name", "value").row("a", 12.5).row("b", "(1)");
    Load load = Load.plain().xlsx(book.row("c", 40));

    assertThat(load.values()).containsExactly("12.5", "null", "40");
    assertThat(load.events("no_value")).singleElement().asString().contains("footnote", "B3");
  }

  @Test
  void amongTextItIsOneOnlyOverANumberedNote() {
    String table = "name,value\na,877\nb,(2)\nc,95\n";

    assertThat(Load.plain().csv(table).values()).containsExactly("877", "-2", "95");
    assertThat(Load.plain().csv(table + NOTE).values()).containsExactly("877", "null", "95");
  }

  @Test
  void itIsNegativeWhereTheSheetHasAmountsInBrackets() {
    assertThat(Load.plain().csv("name,cost,value\na,(310),7\nb,95,(2)\n" + NOTE).values())
        .containsExactly("7", "-2");
  }

  @Test
  void aNoteFarBelowStillSettlesIt() {
    Load load = Load.plain().csv("name,value\na,(2)\n" + "b,7\n".repeat(60_000) + NOTE);

    assertThat(load.values()).startsWith("null", "7").hasSize(60_001);
  }

  @Test
  void aColumnOfSeveralCurrenciesKeepsThem() {
    Load load = Load.plain().column("$100", "200 EUR", "£50", "$75");

    assertThat(load.lastType()).isEqualTo("string");
    assertThat(load.values()).containsExactly("$100", "200 EUR", "£50", "$75");
    assertThat(Load.plain().column("100 USD", "200 AUD").lastType()).isEqualTo("string");
  }

  @Test
  void aCodeGoesWithItsSign() {
    assertThat(Load.plain().column("$100", "AUD 200", "50", "A$75").values())
        .containsExactly("100", "200", "50", "75");
    assertThat(Load.plain().column("€100", "200 eur").values()).containsExactly("100", "200");
  }

  @Test
  void anotherCurrencyIsInvalidInAColumnOfNumbers() {
    Load load = Load.plain().knowing("value", ColumnType.DOUBLE).column("$100", "€200", "$75");

    assertThat(load.errors()).containsExactly("B3 type");
    assertThat(load.reason()).contains("another currency");
  }

  @Test
  void aBareFigureAmongPercentagesIsAmbiguous() {
    assertThat(Load.plain().column("12%", "15", "18%", "20%").errors()).containsExactly("B3 type");
    assertThat(Load.plain().column("12%", "0", "18%", "20%").errors()).isEmpty();
    assertThat(Load.plain().column("12%", "15", "80", "1200").errors()).isEmpty();
  }

  @Test
  void aDeclaredTypeTakesThemAll() {
    Load load = Load.contract("columns: {name: string, value: double}");

    assertThat(load.csv("name,value\na,$100\nb,€200\nc,(2)\n" + NOTE).values())
        .containsExactly("100", "200", "-2");
  }
}
