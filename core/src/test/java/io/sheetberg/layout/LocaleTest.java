package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.values.DecimalMark;
import org.junit.jupiter.api.Test;

class LocaleTest {
  @Test
  void totalsAreCheckedAgainstTheNumbersOfTheLocale() {
    Grid sheet = Grid.of("Item|Amount\nRent|1.200\nFuel|850\nTools|2.400\nTotal|4.450").asText();
    assertThat(Found.in(sheet, LayoutHints.NONE.withMark(DecimalMark.COMMA)).table().totalChecks())
        .containsExactly(new TotalCheck(5, 2, 4450, 4450, true));
  }

  @Test
  void eachColumnShowsItsOwnDecimalMark() {
    Grid sheet =
        Grid.of("Item|Amount|Kg\nRent|1.200|1.5\nFuel|8,50|2.25\nTotal|1.208,50|3.75").asText();
    assertThat(Found.in(sheet).table().totalChecks())
        .containsExactly(
            new TotalCheck(4, 2, 1208.5, 1208.5, true), new TotalCheck(4, 3, 3.75, 3.75, true));
  }
}
