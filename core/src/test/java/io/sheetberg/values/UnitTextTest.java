package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Amount (£)                  | £   | 0
          Sales £'000                 | £   | 3
          Sales (£000s)               | £   | 3
          Revenue ($m)                | $   | 6
          Revenue, USD m              | US$ | 6
          Revenue (USDm)              | US$ | 6
          Revenue kEUR                | €   | 3
          Costs, in GBP thousands     | £   | 3
          All figures in millions     |     | 6
          Umsatz in TEUR              | €   | 3
          Umsatz in Mio. €            | €   | 6
          Loans (A$ billion)          | AU$ | 9
          amount_usd                  | US$ | 0
          Figures in Canadian dollars | CA$ | 0
          Gastos en miles de euros    | €   | 3
          Расходы, тыс. руб.          | ₽   | 3
          Receita (R$ mil)            | BR$ | 3
          単位：千円                       |     | 3
          単位：百万円                      |     | 6
          单位：万元                       |     | 4
          Miles driven                |     | 0
          Units ('000)                |     | 3
          Payments over £25,000       | £   | 0
          Payments over £1 million    | £   | 0
          Rates for EUR and USD       |     | 0
          ALL ITEMS, TOP 1000         |     | 0
          Account 000123              |     | 0
          Length (m)                  |     | 0
          Amount Cr                   |     | 0
          """)
  void readsTheUnitThatATextStates(String text, String currency, int scale) {
    assertThat(UnitText.of(text)).isEqualTo(new UnitText(currency, scale, false));
  }

  @ParameterizedTest
  @CsvSource({
    "amount_000,amount",
    "sales_in_usd_m,sales",
    "rate_pct,rate",
    "gbp,amount",
    "eur_000,amount",
    "pct,pct"
  })
  void aMeasureIsAColumnWithoutItsUnit(String column, String measure) {
    assertThat(UnitText.measure(column)).isEqualTo(measure);
  }
}
