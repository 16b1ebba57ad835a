package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TitlePeriodTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Transfers by bank - March 2025 / Printed on 9 April 2025 | 2025-03
          Transfers for the month of March, 2025 | 2025-03
          Transfers for the month of Febuary 2025 | 2025-02
          Transfers Mar-25 (run 09/04/2025 10:15) | 2025-03
          Month ended 31 March 2025 | 2025-03
          Month: 2025-03-01 | 2025-03
          Year: 2025 / Month: March | 2025-03
          Period: 01/03/2025 to 31/03/2025 | 2025-03
          Period 1 March 2025 to 31 March 2025 | 2025-03
          From: 2025-03-01: To: 2025-03-31 | 2025-03
          Period: 202503 | 2025-03
          Reporting period: 03/2025 | 2025-03
          Printed: 2025-04-09: Period: March 2025 | 2025-03
          Prepared for the month of March 2025 | 2025-03
          Invoices issued in March 2025 | 2025-03
          Sales March 2025 compared with March 2024 | 2025-03
          Budget 2025 / Position for March 2025 | 2025-03
          Umsatz März 2025 | 2025-03
          Ventas del mes de marzo de 2025 / Fecha de impresión: 14/04/2025 | 2025-03
          Vendas de março de 2025 / Emitido em 14 de abril de 2025 | 2025-03
          Sprzedaż marzec 2025 | 2025-03
          Продажи за март 2025 г. | 2025-03
          売上 2025年3月 | 2025-03
          Saldos al 31 de marzo de 2025 | 2025-03-31
          Returns for the second quarter of 2025 | 2025-Q2
          Ventes du 2ème trimestre 2025 | 2025-Q2
          Fecha de emisión: abril de 2025 | none
          Aged debtors as at 31 March 2025 | 2025-03-31
          Aged debtors as at 31st March 2025, printed 2 April 2025 | 2025-03-31
          Balances as of March 31, 2025 | 2025-03-31
          As at: 2025-03-31 / Run date: 2025-04-02 | 2025-03-31
          Stock at 31/03/2025 | 2025-03-31
          Week ending Friday 14 March 2025 | 2025-03-14
          W/E 14/03/2025 | 2025-03-14
          Quarter ended 30 June 2025 | 2025-Q2
          For the three months ended June 30, 2025 | 2025-Q2
          Results Q2 2025 | 2025-Q2
          Year ended 30 June 2025 | FY2025
          1 April 2024 to 31 March 2025 | FY2025
          Enrolment 2024/25 | FY2025
          For the year ended 31 December 2024 | 2024
          Annual return 2024 | 2024
          Printed on 9 March 2025 | none
          Report generated 2025-03-09 | none
          Sales. Last updated: March 2025 | none
          Publication date: 13 December 2018 | none
          Data extracted as at 9 March 2025 | none
          Date: 2025-03-09 | none
          2025-03-09 | none
          Sales 2025-03-09 10:15 | none
          Output at 2015 prices | none
          Index, 2010=100 | none
          Filed under the Companies Act 2006 | none
          2000 Market Street | none
          Account: 2019 | none
          Invoice 202503 | none
          Figures may change | none
          Pupils of 18-19 years | none
          Staff in March 2024 and March 2025 | none
          Source: survey of March 2025 | none
          """)
  void readsTheReportingPeriodAndNoOtherDate(String lines, String expected) {
    TitlePeriod found =
        TitlePeriod.of(Splitter.on(" / ").splitToList(lines), null, null, DayOrder.DAY_FIRST);

    assertThat(found == null ? "none" : found.period().toString()).isEqualTo(expected);
  }

  @Test
  void aDayThatCouldBeEitherIsNotGuessed() {
    assertThat(TitlePeriod.of(List.of("As at 03/04/2025"), null, null, null)).isNull();
  }

  @Test
  void aRangeOfDaysShowsItsOwnOrder() {
    assertThat(TitlePeriod.of(List.of("Period: 01/03/2025 to 31/03/2025"), null, null, null))
        .extracting(TitlePeriod::period)
        .hasToString("2025-03");
  }

  @Test
  void theNamesGiveABareMonthItsYear() {
    assertThat(TitlePeriod.of(List.of("Sales for March"), Period.year(2025), null, null))
        .extracting(TitlePeriod::period)
        .hasToString("2025-03");
  }
}
