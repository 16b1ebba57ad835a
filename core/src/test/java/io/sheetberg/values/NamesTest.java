package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void numbersRepeatsWithoutTakingAnotherHeadersName() {
    assertThat(Names.columns(List.of("Amount", "AMOUNT", "Amount 1", "amount", "", "Amount %")))
        .containsExactly("amount", "amount_2", "amount_1", "amount_3", "column_5", "amount_pct");
  }

  @Test
  void spellsSignsWhereOnlyTheyTellHeadersApart() {
    assertThat(Names.columns(List.of("Fee (£)", "Fee ($)", "<5", ">5", "Tax (£)", "€")))
        .containsExactly("fee_gbp", "fee_usd", "lt_5", "gt_5", "tax", "eur");
  }

  @Test
  void givesOtherScriptsStableAndDistinctNames() {
    List<String> headers = List.of("Сумма", "Дата", "金額", "日付", "का", "कि", "Total 金額");
    assertThat(headers.stream().map(Names::column))
        .doesNotHaveDuplicates()
        .allMatch(Names::isValid);
    assertThat(Names.column(" СУММА ")).isEqualTo(Names.column("Сумма"));
  }

  @Test
  void keepsLongHeadersDistinct() {
    String question = "How likely are you to recommend us ".repeat(10);
    assertThat(Names.column(question + "to a friend"))
        .isNotEqualTo(Names.column(question + "at work"));
    assertThat(Names.table(question) + "_invalid").hasSizeLessThanOrEqualTo(255);
  }

  @Test
  void matchesHeadersWhateverTheirCaseSpacingAndPunctuation() {
    assertThat(List.of("A/C No.", "ac_no", "A C\nNO", "\uFEFFa/c\u00A0no"))
        .extracting(Names::key)
        .containsOnly("acno");
    assertThat(Names.key("Amount %")).isNotEqualTo(Names.key("Amount"));
  }

  @Test
  void fitsADocToGlue() {
    assertThat(Names.doc(" Closing\r\nbalance\u0000 €")).isEqualTo("Closing balance €");
    assertThat(Names.doc("x".repeat(300))).hasSize(255).endsWith("...");
    assertThat(Names.doc("売".repeat(100))).isEqualTo("売".repeat(84) + "...");
  }

  @Test
  void anyHeadersGiveValidDistinctColumns() {
    Random random = new Random(4);
    String letters = "aA1_ %é金-";
    for (int round = 0; round < 2000; round++) {
      List<String> headers =
          random
              .ints(12, 0, 4)
              .mapToObj(
                  length ->
                      random
                          .ints(length, 0, letters.length())
                          .map(letters::charAt)
                          .collect(
                              StringBuilder::new,
                              StringBuilder::appendCodePoint,
                              StringBuilder::append)
                          .toString())
              .toList();
      assertThat(Names.columns(headers))
          .as("%s", headers)
          .hasSize(12)
          .doesNotHaveDuplicates()
          .allMatch(Names::isValid);
    }
  }
}
