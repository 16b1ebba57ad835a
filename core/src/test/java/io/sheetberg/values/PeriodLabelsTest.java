package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodLabelsTest {
  @ParameterizedTest
  @CsvSource({
    "posting_month, true",
    "buchungsmonat, true",
    "kalenderwoche, true",
    "monthly_fee, false",
    "update, false"
  })
  void knowsAColumnOfPeriodsByItsName(String column, boolean holdsPeriods) {
    assertThat(PeriodLabels.areIn(column)).isEqualTo(holdsPeriods);
  }
}
