package io.sheetberg.values;

import static io.sheetberg.values.DayOrder.DAY_FIRST;
import static io.sheetberg.values.DayOrder.MONTH_FIRST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateTextTest {
  private final DateText date = new DateText();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2025-03-12                       | 2025-03-12
          2025/3/2                         | 2025-03-02
          12th March 25                    | 2025-03-12
          1st of May, 2025                 | 2025-05-01
          Mar 12, 2025                     | 2025-03-12
          Sept. 3rd 2025                   | 2025-09-03
          12-Mar-25                        | 2025-03-12
          12MAR2025                        | 2025-03-12
          12 Mar '25                       | 2025-03-12
          2025-Mar-12                      | 2025-03-12
          Wednesday, 12 March 2025         | 2025-03-12
          12. März 2025                    | 2025-03-12
          1er août 2025                    | 2025-08-01
          12 de marzo de 2025              | 2025-03-12
          03/03/2025                       | 2025-03-03
          2025-03-12T16:30:15              | 2025-03-12T16:30:15
          2025-03-12 16:30:15.1236         | 2025-03-12T16:30:15.124
          2025-03-12T16:30:15Z             | 2025-03-12T16:30:15
          2025-03-12T00:30:00+10:00        | 2025-03-11T14:30
          2025-03-12T00:30-05:00           | 2025-03-12T05:30
          Wed, 12 Mar 2025 16:30:00 -0500  | 2025-03-12T21:30
          12 Mar 2025 16:30 UTC+1          | 2025-03-12T15:30
          Mar 12, 2025, 4:30 PM            | 2025-03-12T16:30
          12 March 2025 at 12 a.m.         | 2025-03-12
          2025-03-12 4:30 p. m.            | 2025-03-12T16:30
          2025-03-12 à 16h30               | 2025-03-12T16:30
          Mi, 12. März 2025, 16:30 Uhr     | 2025-03-12T16:30
          2025-03-12-16.30.15.000000       | 2025-03-12T16:30:15
          2025-03-12 (Wed)                 | 2025-03-12
          2025-07-12 16:30:00 Europe/Paris | 2025-07-12T14:30
          Jan 12, 2025 4:30 PM ET          | 2025-01-12T21:30
          2025-03-12T16:30+01:00[Europe/Paris] | 2025-03-12T15:30
          Wed Mar 12 2025 16:30:00 GMT+0100 (Central European Time) | 2025-03-12T15:30
          12 марта 2025 г.                 | 2025-03-12
          12 paź 2025                      | 2025-10-12
          12. maaliskuuta 2025             | 2025-03-12
          12 Agustus 2025                  | 2025-08-12
          ٢٠٢٥/٠٣/١٢                       | 2025-03-12
          2025/03/12(水)                   | 2025-03-12
          2025/3/12 下午4:30:00            | 2025-03-12T16:30
          2025. 3. 12. 오전 12:30:00       | 2025-03-12T00:30
          令和7年3月12日 16時30分          | 2025-03-12T16:30
          令和元年5月12日                  | 2019-05-12
          民國114年3月12日                 | 2025-03-12
          """)
  void readsWhatHasOneMeaning(String text, String expected) {
    assertThat(date.read(text)).isTrue();
    assertThat(date.isAmbiguous()).isFalse();
    assertThat(spell(DAY_FIRST)).isEqualTo(expected).isEqualTo(spell(MONTH_FIRST));
  }

  @ParameterizedTest
  @CsvSource({
    "03/04/2025, 2025-04-03, 2025-03-04",
    "3.4.25, 2025-04-03, 2025-03-04",
    "13-04-2025, 2025-04-13,",
    "13. 4. 2025, 2025-04-13,",
    "4/13/25 9:05, , 2025-04-13T09:05"
  })
  void reportsWhichOrdersArePossible(String text, String dayFirst, String monthFirst) {
    assertThat(date.read(text)).isTrue();
    assertThat(date.allows(DAY_FIRST)).isEqualTo(dayFirst != null);
    assertThat(date.allows(MONTH_FIRST)).isEqualTo(monthFirst != null);
    assertThat(date.isAmbiguous()).isEqualTo(dayFirst != null && monthFirst != null);
    assertThat(spell(DAY_FIRST)).isEqualTo(dayFirst);
    assertThat(spell(MONTH_FIRST)).isEqualTo(monthFirst);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "March 2025",
        "Jan-25",
        "2025-03",
        "20250312",
        "31/02/2025",
        "29 Feb 2025",
        "13/13/2025",
        "2025-13-01",
        "12/03-2025",
        "1.2.3",
        "1,2,2025",
        "10 11 12",
        "12/03/202",
        "12/03/20255",
        "0000-00-00",
        "12 March 2025 and on",
        "2025-03-12 24:00",
        "2025-03-12 10:61",
        "2025-03-12 10",
        "2025-03-12 13:00 PM",
        "2025-03-12 10:00 IST",
        "2025-03-12-05:00",
        "2025-03-12 10:00+01:00 Europe/Paris",
        "2025-03-12 10:00 Leeds/York",
        "12 listopada 2025",
        "12 LED 3000",
        "12/03/2025 10:00-11:30",
        "12/03/2025 10:00 -11:30 pm",
        "12 Marching 2025",
        "10.1.12.10",
        "12 03 May"
      })
  void refusesWhatIsNoDate(String text) {
    assertThat(date.read(text)).isFalse();
  }

  @Test
  void takesTheCenturyFromTheReferenceYear() {
    assertThat(date.read("12th March 25")).isTrue();
    assertThat(date.year(1931)).isEqualTo(1925);
    assertThat(date.year(1999)).isEqualTo(2025);
    assertThat(date.read("29 Feb 00")).isTrue();
    assertThat(date.millis(DAY_FIRST, 1905)).isEqualTo(DateText.NONE);
  }

  @Test
  void readsEightDigitsWhereADateIsExpected() {
    assertThat(date.readExpected("20250312")).isTrue();
    assertThat(spell(DAY_FIRST)).isEqualTo("2025-03-12");
    assertThat(date.readExpected("12032025")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INV004212 March 2025             | 2025-03-12
          INV004245 March 2025             | 2025-03-05
          INV00421st March 2025            | 2025-03-21
          No.7 on 14/03/2025, paid 1/5/25  | 2025-03-14
          Visit 2025-03-12 09:30 (late)    | 2025-03-12T09:30
          due March 12, 2025!              | 2025-03-12
          A 2025-02-30                     |
          45 March 2025                    |
          Ref 123456/03/25                 |
          """)
  void findsTheFirstDateAnywhere(String text, String expected) {
    assertThat(date.find(text) ? spell(DAY_FIRST) : null).isEqualTo(expected);
  }

  @Test
  void readsBackWhatJavaWritesInEachLanguage() {
    Random random = new Random(2);
    List<String> languages = List.of("en", "de", "fr", "es", "it", "pt", "nl", "sv");
    List<String> patterns =
        List.of("d MMMM yyyy", "dd MMM yy", "d-MMM-yyyy", "d/M/yyyy", "dd.MM.yy", "yyyy-MM-dd");
    for (int round = 0; round < 20_000; round++) {
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(random.nextInt(Integer.MAX_VALUE), 0, ZoneOffset.UTC);
      Locale locale = Locale.forLanguageTag(languages.get(random.nextInt(languages.size())));
      String pattern = patterns.get(random.nextInt(patterns.size())) + " H:mm:ss";
      String text = DateTimeFormatter.ofPattern(pattern, locale).format(time);
      assertThat(date.read(text)).as(text).isTrue();
      assertThat(date.millis(DAY_FIRST, 2000))
          .as(text)
          .isEqualTo(time.toInstant(ZoneOffset.UTC).toEpochMilli());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "dd/MM/yyyy, 3/4/2025, 2025-04-03",
    "MM/dd/yy, 03/04/65, 1965-03-04",
    "dd/MM/yy, 03/04/2065, 2065-04-03",
    "yyyyMMdd, 20250403, 2025-04-03",
    "ddMMyy, 030425, 2025-04-03",
    "yy-MM-dd, 20-04-03, 2020-04-03",
    "MMM yyyy, APRIL 2025, 2025-04-01",
    "dd.MM.yyyy HH:mm XXX, 03.04.2025 10:00 +02:00, 2025-04-03T08:00",
    "dd/MM/yyyy, 30/02/2025,",
    "dd/MM/yyyy, 03/04/2025 x,"
  })
  void followsAnExplicitFormat(String pattern, String text, String expected) {
    assertThat(spell(DatePattern.of(pattern, null).millis(text, DateText.USUAL_YEAR)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd/mm/yyyy",
        "DD/MM/YYYY",
        "dd/MM",
        "HH:mm",
        "dd/MM/yyyy hh:mm",
        "dd yyyy",
        "dd/MM/uuuuuuuuuuuu",
        "dpdMyMd"
      })
  void refusesAFormatThatLosesPartOfTheDate(String pattern) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DatePattern.of(pattern, null))
        .withMessageContaining("write yyyy for the year");
  }

  @ParameterizedTest
  @CsvSource({
    "en-AU, DAY_FIRST, POINT",
    "en-US, MONTH_FIRST, POINT",
    "de-DE, DAY_FIRST, COMMA",
    "sv-SE, DAY_FIRST, COMMA",
    "ja-JP, , POINT"
  })
  void knowsWhatALocaleSays(String tag, DayOrder order, DecimalMark mark) {
    assertThat(DayOrder.of(Locale.forLanguageTag(tag))).isEqualTo(order);
    assertThat(DecimalMark.of(Locale.forLanguageTag(tag))).isEqualTo(mark);
  }

  private String spell(DayOrder order) {
    return spell(date.millis(order, DateText.USUAL_YEAR));
  }

  private static String spell(long millis) {
    return millis == DateText.NONE
        ? null
        : LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC)
            .toString()
            .replaceAll("T00:00$", "");
  }
}
