package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bar parts the values of one column. */
class TypedValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          42.10 DR|1,830.00 CR|5 Dr.                  # 42.1|-1830|5
          42.10|3.50CR|Cr 1.25                        # 42.1|-3.5|-1.25
          42.10 Cr|3.50 Cr                            # 42.1|3.5
          42.10|3.50 DR                               # 42.1|-3.5
          42.10 (Dr)|3.50 (Cr)|1.25 Credit            # 42.1|-3.5|-1.25
          42,10+|3,50-                                # 42.1|-3.5
          65+|18+                                     # 65+|18+
          Rs 45/-|Rs. 1,200/-                         # 45|1200
          A$5.00|US$9.00|HK$3.00                      # A$5.00|US$9.00|HK$3.00
          12,50 TL|₺3,00|1,25 TRY                     # 12.5|3|1.25
          12,50 лв.|3,00 лв.                          # 12.5|3
          १२३|๔๕                                      # 123|45
          03.04.2025|05.06.2025                       # 2025-04-03|2025-06-05
          2025-03-09|0001-01-01|/  /                  # 2025-03-09|null|null
          15/06/5784|16/06/5784                       # null|null
          18 ก.ย. 2567|19 ต.ค. 2567                   # 2024-09-18|2024-10-19
          25/03/14|25/03/15                           # null|null
          15/11/23|15/12/23|15/01/24                  # 2023-11-15|2023-12-15|2024-01-15
          CR 104|CR 105                               # CR 104|CR 105
          1.250,00 TL|340 TL                          # 1250|340
          Rp 15.000,50|Rp 500                         # 15000.5|500
          R 1,250.00|R150.00                          # 1250|150
          S/ 12.50|S/ 3.00                            # 12.5|3
          1 250,50 руб.|30 руб.                       # 1250.5|30
          1200円|300円                                # 1200|300
          12.50 RON|3 RON                             # 12.5|3
          %20|%10                                     # 0.2|0.1
          1.250,-|12,50                               # 1250|12.5
          ١٢٣|٤٥٫٥                                    # 123|45.5
          R10.13|K21.00|E11.65                        # R10.13|K21.00|E11.65
          1.5 K|2.5 K                                 # 1.5 K|2.5 K
          Q1|Q2|RM 101|TOP 10                         # Q1|Q2|RM 101|TOP 10
          1.1|1.2|1.10|2.1                            # 1.1|1.2|1.10|2.1
          1.8|1.9|1.10|1.11                           # 1.8|1.9|1.10|1.11
          250.1|038.11                                # 250.1|038.11
          0012.50|0003.10                             # 12.5|3.1
          2025-03-09|0000-00-00|00/00/0000            # 2025-03-09|null|null
          18/09/2567|29/02/2567                       # 2024-09-18|2024-02-29
          18/09/2025|19/09/2525                       # 2025-09-18|null
          1403/06/28|1403/06/29                       # null|null
          2025年3月4日|2025년 3월 5일                  # 2025-03-04|2025-03-05
          98/03/04|99/12/30|01/02/03                  # 1998-03-04|1999-12-30|2001-02-03
          25/03/04|25/03/15|25/04/02                  # null|null|null
          25/03/24|14/04/25|28/05/25                  # 2024-03-25|2025-04-14|2025-05-28
          31/12/19|31/12/23|30/06/25                  # 2019-12-31|2023-12-31|2025-06-30
          Mar 3, 2025 4:12:09 PM PST|Jun 3, 2025 4:00 PM CDT # 2025-03-04T00:12:09|2025-06-03T21:00:00
          04MAR2025:10:30:00|04-MAR-25 01.30.00.000000 PM # 2025-03-04T10:30:00|2025-03-04T13:30:00
          2025-03-03 10:00 CET|2025-03-03 10:00 ACST  # 2025-03-03T09:00:00|2025-03-03T00:30:00
          2025-03-03 10:00 IST|2025-03-03 11:00 CST   # 2025-03-03 10:00 IST|2025-03-03 11:00 CST
          """)
  void aColumnIsReadAsItsSenderMeantIt(String typed, String values) {
    String[] cells = Splitter.on('|').splitToList(typed).toArray(String[]::new);

    assertThat(String.join("|", Load.plain().column(cells).values())).isEqualTo(values);
  }

  @Test
  void aTwoDigitYearComesFirstWhereTheLocaleTheHeaderOrManyDaysSaySo() {
    String[] month = IntStream.range(20, 31).mapToObj(day -> "14/03/" + day).toArray(String[]::new);
    String[] days =
        IntStream.of(3, 4, 7, 11, 15, 18, 22, 26, 29)
            .mapToObj("25/03/%02d"::formatted)
            .toArray(String[]::new);

    assertThat(Load.plain().column(days).values()).startsWith("2025-03-03");
    assertThat(Load.configured("locale: ja-JP").column("25/03/04").values())
        .containsExactly("2025-03-04");
    assertThat(Load.configured("locale: en-GB").column(month).values()).startsWith("2020-03-14");
    assertThat(Load.plain().column(month).result().held()).contains("first or last", "`locale`");
    assertThat(Load.plain().csv("店,日付\n甲,25/03/04\n乙,25/03/15\n").values())
        .startsWith("2025-03-04");
  }

  @Test
  void aMonthlySeriesOfManyYearsKeepsItsYearsLast() {
    String[] fifteenths =
        IntStream.range(12, 25 * 12)
            .mapToObj(
                month -> String.format(Locale.ROOT, "15/%02d/%02d", month % 12 + 1, month / 12))
            .toArray(String[]::new);

    assertThat(Load.plain().column(fifteenths).values())
        .startsWith("2001-01-15")
        .endsWith("2024-12-15");
  }

  @Test
  void theHeaderBearsOnTheCenturyOfAShortYear() {
    assertThat(Load.plain().csv("Name,Date of birth\nAnn,14/03/45\nBob,15/03/05\n").values())
        .containsExactly("1945-03-14", "2005-03-15");
    assertThat(Load.plain().csv("n,วันที่\n5,18/09/67\n6,19/09/67\n").unreadCells().get(0))
        .contains("Buddhist or Gregorian");
  }

  @Test
  void eightDigitsAreADateOnlyUnderADatesHeader() {
    assertThat(Load.plain().csv("n,Posting date\n5,20250113\n6,20250301\n").values())
        .containsExactly("2025-01-13", "2025-03-01");
    assertThat(Load.plain().column("20250113", "20250301").lastType()).isEqualTo("double");
  }

  @Test
  void anAccentWrittenApartIsJoinedToItsLetter() {
    assertThat(Load.plain().column("Ko\u0308ln", "Köln").values()).containsExactly("Köln", "Köln");
  }

  @Test
  void dottedNumbersUnderACodesHeaderStayText() {
    assertThat(Load.plain().csv("n,Version\n5,1.10\n6,1.1\n").values())
        .containsExactly("1.10", "1.1");
    assertThat(Load.plain().csv("n,Item\n5,1.10\n6,2.3\n").values()).containsExactly("1.10", "2.3");
  }

  @Test
  void threeDecimalsAreAmbiguousInMoneyAndBesideDottedDates() {
    assertThat(Load.plain().column("$15.990", "$32.000").reason()).contains("ambiguous");
    assertThat(Load.plain().column("1,659 €", "1,729 €").reason()).contains("ambiguous");
    assertThat(Load.plain().column("1,659 USD", "$1,729").values()).containsExactly("1659", "1729");
    assertThat(Load.plain().csv("Detalle,Monto\nLuz,15.991\nGas,32.123\n").reason())
        .contains("ambiguous");
    assertThat(Load.configured("locale: es-CL").column("$15.990").values())
        .containsExactly("15990");
    assertThat(Load.plain().csv("day\tamount\n14.03.2025\t1.234\n15.03.2025\t2.345\n").reason())
        .contains("ambiguous");
  }

  @Test
  void drAndCrInANumberFormatCountAsTyped() {
    assertThat(shown("0.00\" Dr\"", "0.00\" Cr\"").values()).containsExactly("10", "-20");
    assertThat(shown("0.00", "0.00\\ \\C\\r").values()).containsExactly("10", "-20");
    assertThat(shown("0.00\" Cr\"", "0.00\" Cr\"").values()).containsExactly("10", "20");
    assertThat(shown("0.00", "0.00\" Dr\";0.00\" Cr\"").values()).containsExactly("10", "20");
  }

  @Test
  void aFormatWithOnlyCrTurnsNoSigns() {
    String crores = "0.00\" Cr\"";
    String sides = crores + ";0.00\" Dr\"";

    assertThat(gainAndLoss(crores).values()).containsExactly("5", "-2");
    assertThat(gainAndLoss(sides).values()).containsExactly("-5", "2");
  }

  private static Load gainAndLoss(String format) {
    Book book = new Book("Results").row("Site", "Profit");
    return Load.plain()
        .xlsx(book.row("Pune", new Book.Shown(5, format)).row("Agra", new Book.Shown(-2, format)));
  }

  @Test
  void currenciesInNumberFormatsAreNotAddedUp() {
    String[] pounds = Collections.nCopies(20, "\"£\"#,##0.00").toArray(String[]::new);
    assertThat(shown(pounds).sheet().statistics().get(1).symbol()).isEqualTo("£");
    pounds[3] = "#,##0.00\\ [$€-407]";

    assertThat(shown(pounds).reason()).contains("B5", "40 €", "another currency");
    assertThat(shown("[$£-809]0", "[$€-2]\\ 0").values()).containsExactly("£10", "€20");
    assertThat(shown("_(\"$\"* #,##0_);_(\"$\"* \\(#,##0\\)", "[$$-409]0", "0\" kg\"").values())
        .containsExactly("10", "20", "30");
  }

  @Test
  void datesThatExcelReadTheWrongWayRoundHoldTheFile() {
    Book swapped =
        new Book("Days")
            .row("Day", "Amount")
            .row(LocalDate.of(2025, 4, 3), 1)
            .row(LocalDate.of(2025, 11, 3), 2)
            .row("14/03/2025", 3)
            .row("25/03/2025", 4);
    Book right =
        new Book("Days")
            .row("Day", "Amount")
            .row(LocalDate.of(2025, 3, 4), 1)
            .row(LocalDate.of(2025, 3, 11), 2)
            .row("14/03/2025", 3)
            .row("25/03/2025", 4);

    assertThat(Load.plain().xlsx(swapped).result().held()).contains("wrong way round");
    assertThat(Load.plain().xlsx(right).result().held()).isNull();
  }

  private static Load shown(String... formats) {
    Book book = new Book("Balances").row("Account", "Balance");
    for (int row = 0; row < formats.length; row++) {
      book.row("Account " + row, new Book.Shown(10.0 * (row + 1), formats[row]));
    }
    return Load.plain().xlsx(book);
  }

  @Test
  void aPointAndThreeDigitsTypedAmongStoredNumbersIsAmbiguous() {
    Book book =
        new Book("Orders")
            .row("Item", "Amount")
            .row("Chairs", 480)
            .row("Desks", "1.320")
            .row("Rugs", 145);

    assertThat(Load.plain().xlsx(book).reason()).contains("B3", "ambiguous");
  }
}
