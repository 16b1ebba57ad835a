package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          type: long                          > 9223372036854775807     > 9223372036854775807
          type: long                          > 007                     > 7
          type: long                          > 500-                    > -500
          type: long, round: true             > 2.5                     > 3
          type: "decimal(10,2)"               > 0.30000000000000004     > 0.30
          type: "decimal(10,2)"               > 0.09999999997671694     > 0.10
          type: "decimal(10,2)", round: true  > 1.0049999999999999      > 1.01
          type: "decimal(38,2)"               > 12345678901234567890.12 > 12345678901234567890.12
          type: boolean                       > Yes                     > true
          type: boolean                       > 0                       > false
          type: date                          > 45661                   > 2025-01-04
          type: date                          > 20250104                > 2025-01-04
          type: date                          > 12th March 25           > 2025-03-12
          type: date                          > 2025-01-04 00:00:00     > 2025-01-04
          type: date, format: MM/dd/yyyy      > 03/04/2025              > 2025-03-04
          type: timestamp                     > 45661.5                 > 2025-01-04T12:00:00
          type: double, strip: " kg$"         > 2.5 kg                  > 2.5
          type: double, enum: [1, 2]          > 2.0                     > 2
          type: double, minimum: -1           > -1                      > -1
          """)
  void takesAValueThatFits(String rule, String cell, String value) {
    assertThat(load(rule, cell).values()).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          type: long                       > 1.5                     > is not a whole number
          type: long                       > 9223372036854775808     > is too large for a long
          type: double                     > 9007199254740993        > more digits than a double
          type: "decimal(10,2)"            > 0.125                   > `round: true`
          type: "decimal(10,2)"            > 0.000000001             > `round: true`
          type: "decimal(18,2)"            > 123456789012.341        > `round: true`
          type: "decimal(4,2)"             > 100                     > too large for a decimal(4,2)
          type: "decimal(20,2)"            > 1234567890123456789     > too large
          type: boolean                    > 2                       > is not true, false
          type: date                       > 2025-01-04 10:30        > has a time of day
          type: date                       > 2025                    > is not a date
          type: date                       > $45,661                 > is not a date
          type: date                       > 30/02/2025              > is not a date
          type: date, format: MM/dd/yyyy   > 13/04/2025              > written as MM/dd/yyyy
          type: double, minimum: -1        > -1.5                    > below the minimum of -1
          type: long, maximum: 9.5         > 10                      > above the maximum of 9.5
          type: "decimal(30,2)", minimum: 0 > -0.01                  > below the minimum of 0
          type: date, maximum: 2024-12-31  > 2025-01-01              > maximum of 2024-12-31
          type: string, enum: [open, shut] > Open                    > is not one of open, shut
          type: double, required: true     > n/a                     > a value is required
          """)
  void changesNothingToMakeItFit(String rule, String cell, String problem) {
    Load load = load(rule, cell);

    assertThat(load.rows()).isEmpty();
    assertThat(load.reason()).startsWith("B2 (value): ").contains(problem);
  }

  @Test
  void aDecimalTakesComputedCentsAndRefusesATenthOfOne() {
    Random random = new Random(11);
    Book book = new Book("Sheet1").row("name", "value");
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 1000; row++) {
      long cents = random.nextInt(1_000_000_000);
      long less = random.nextInt(1_000_000_000);
      book.row("fits", (double) cents / 100 - (double) less / 100);
      book.row("too fine", (double) (cents * 10 + 1 + random.nextInt(9)) / 1000);
      expected.add(BigDecimal.valueOf(cents - less, 2).toPlainString());
    }
    Load load = Load.contract("columns: {name: string, value: \"decimal(18,2)\"}").xlsx(book);

    assertThat(load.values()).isEqualTo(expected);
    assertThat(load.invalid).hasSize(1000);
  }

  private static Load load(String rule, String cell) {
    return Load.contract("header_rows: [1]\ncolumns: {name: string, value: {" + rule + "}}")
        .column(cell);
  }
}
