package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderPeriodsTest {

  /** A dash stands for a column that gives no records, and a question mark for any other. */
  @ParameterizedTest
  @CsvSource({
    "Jan-25; February 2025; YTD, none, 2025-01 2025-02 -",
    "2025-01-01; 2025-02-01; Total, none, 2025-01 2025-02 -",
    "2025-01-31; 2025-02-28; Notes, none, 2025-01 2025-02 ?",
    "2025-01-06; 2025-01-13, none, 2025-01-06 2025-01-13",
    "Nov; Dec; Jan, 2025-01, 2024-11 2024-12 2025-01",
    "Feb; Jan; Dec, 2025-02, 2025-02 2025-01 2024-12",
    "Apr; May, FY2026, 2025-04 2025-05",
    "Jan; Feb; Mar; Q1; FY2025, 2025, 2025-01 2025-02 2025-03 - -",
    "Jan; Feb, none, ? ?",
    "ene-25; feb-25; abr-25; Acumulado, none, 2025-01 2025-02 2025-04 -",
    "Styczeń; Luty; Razem, 2025, 2025-01 2025-02 -",
    "In; Out; Set, 2025, ? ? ?",
    "Dec; Jan, 2025, ? ?",
    "2010-11; 2011-12; 2012-13, none, FY2011 FY2012 FY2013",
    "Sales Jan 2025; Sales Feb 2025; Budget Feb 2025; % change, none, 2025-01 2025-02 ? -"
  })
  void spellsEachPeriodOneWay(String row, String ofSheet, String expected) {
    List<String> headers = Splitter.on("; ").splitToList(row);
    HeaderPeriods across = HeaderPeriods.of(headers, Period.parse(ofSheet), null);

    assertThat(
            IntStream.range(0, headers.size())
                .mapToObj(
                    at ->
                        Objects.toString(
                            across.periods().get(at), across.derived().contains(at) ? "-" : "?")))
        .containsExactlyElementsOf(Splitter.on(' ').split(expected));
  }
}
