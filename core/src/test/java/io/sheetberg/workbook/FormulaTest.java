package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SUM(B2:B9)",
        "=+sum( $B$2 : B9 )",
        "SUM(B4,B9)+B12",
        "ROUND(SUM(B2:B9),2)",
        "SUBTOTAL(9,B2:B9)",
        "SUBTOTAL(109,Sales[Net amount])"
      })
  void addsUpItsOwnColumn(String formula) {
    assertThat(Formula.of(formula, 2)).isEqualTo(Formula.COLUMN_SUM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "B2*C2",
        "SUM(C2:F2)",
        "SUM(B4+1)",
        "SUM(AB2:AB9)",
        "SUM(B2:B9)/8",
        "SUM(Other!B2:B9)",
        "SUMIF(B2:B9,1)",
        "SUBTOTAL(3,B$1:B4)",
        "SUM(Sales[@Net])"
      })
  void doesSomethingElse(String formula) {
    assertThat(Formula.of(formula, 2)).isEqualTo(Formula.OTHER);
  }
}
