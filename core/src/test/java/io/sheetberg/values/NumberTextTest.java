package io.sheetberg.values;

import static io.sheetberg.values.DecimalMark.COMMA;
import static io.sheetberg.values.DecimalMark.POINT;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTextTest {
  private final NumberText number = new NumberText();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          500           | 500        | 500
          ５００        | 500        | 500
          －１，２３４．５ | -1234.5 |
          1,234.50      | 1234.5     |
          1.234,50      |            | 1234.5
          1 234,5       |            | 1234.5
          1'234         | 1234       | 1234
          1’234.50      | 1234.5     |
          12,34,567.89  | 1234567.89 |
          1,234,567     | 1234567    |
          1.234         | 1.234      | 1234
          1,234         | 1234       | 1.234
          0,123         |            | 0.123
          1234.567      | 1234.567   |
          12,34         |            | 12.34
          .5            | 0.5        |
          (500)         | -500       | -500
          ($1,200.00)   | -1200      |
          $ (12.50)     | -12.5      |
          -$5           | -5         | -5
          500-          | -500       | -500
          −7.5          | -7.5       |
          +3            | 3          | 3
          EUR 5         | 5          | 5
          5,50 €        |            | 5.5
          US$5          | 5          | 5
          Rs. 1,00,000  | 100000     |
          12,5 zł       |            | 12.5
          12%           | 0.12       | 0.12
          (2.5%)        | -0.025     |
          1e5           | 100000     | 100000
          1.5E-3        | 0.0015     |
          -0            | 0          | 0
          """)
  void readsWithEachMarkThatFits(String text, BigDecimal withPoint, BigDecimal withComma) {
    assertThat(number.read(text)).isTrue();
    assertReading(POINT, withPoint);
    assertReading(COMMA, withComma);
    assertThat(number.isAmbiguous())
        .isEqualTo(withPoint != null && withComma != null && withPoint.compareTo(withComma) != 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "-",
        "$",
        ".",
        "Store 12",
        "TOP 10",
        "CAD-100",
        "USD007",
        "12 units",
        "1-2",
        "1.2.3",
        "1,23,4",
        "1,234,56",
        "12 34",
        "1,234.567,8",
        "(5",
        "5)",
        "-(5)",
        "--5",
        "5-5",
        "$5%",
        "$5€",
        "50¢",
        "5k",
        "1e",
        "1e999",
        "1e-999",
        "2025-01-31",
        "12/3",
        "NaN",
        "Infinity",
        "0x1F",
        "1d",
        "020 123 456"
      })
  void refusesWhatIsNoNumber(String text) {
    assertThat(number.read(text)).isFalse();
  }

  @Test
  void takesEveryKindOfSpace() {
    assertThat(number.read("\u00A0\u200E1\u202F234\u00A0567,5\u00A0€\t")).isTrue();
    assertThat(number.toDouble(COMMA)).isEqualTo(1234567.5);
  }

  @ParameterizedTest
  @CsvSource({
    "007, true",
    "1234567890123456, true",
    "+447700900123, true",
    "2310E13, true",
    "0, false",
    "0.5, false",
    "123456789012345, false",
    "0.30000000000000004, false",
    "1e5, false"
  })
  void tellsIdentifiers(String text, boolean expected) {
    assertThat(number.read(text)).isTrue();
    assertThat(number.isIdentifier()).isEqualTo(expected);
  }

  @Test
  void neverWrapsOrRounds() {
    assertThat(unscaled("9223372036854775807", 0)).isEqualTo(Long.MAX_VALUE);
    assertThat(unscaled("9223372036854775808", 0)).isEqualTo(NumberText.INEXACT);
    assertThat(unscaled("18446744073709551617", 0)).isEqualTo(NumberText.INEXACT);
    assertThat(unscaled("1.50", 0)).isEqualTo(NumberText.INEXACT);
    assertThat(unscaled("1.5000", 2)).isEqualTo(150);
    assertThat(unscaled("(12%)", 2)).isEqualTo(-12);
  }

  @Test
  void readsBackWhatAnyLocaleWrites() {
    Random random = new Random(1);
    List<String> tags = List.of("en-US", "de-DE", "fr-FR", "de-CH", "sv-SE", "pt-BR");
    List<String> patterns = List.of("#,##0.########", "0.########;(0)", "¤#,##0.########;¤0-");
    for (int round = 0; round < 20_000; round++) {
      Locale locale = Locale.forLanguageTag(tags.get(random.nextInt(tags.size())));
      BigDecimal value =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(9));
      String pattern = patterns.get(random.nextInt(patterns.size()));
      String text =
          new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(locale)).format(value);
      assertThat(number.read(text)).as(text).isTrue();
      assertReading(DecimalMark.of(locale), value);
    }
  }

  private long unscaled(String text, int scale) {
    assertThat(number.read(text)).isTrue();
    return number.unscaled(POINT, scale);
  }

  private void assertReading(DecimalMark mark, BigDecimal expected) {
    assertThat(number.allows(mark)).as("%s for %s", mark, expected).isEqualTo(expected != null);
    if (expected != null) {
      assertThat(number.toDecimal(mark)).isEqualByComparingTo(expected);
      assertThat(number.toDouble(mark)).isEqualTo(Double.valueOf(expected.toString()));
    }
  }
}
