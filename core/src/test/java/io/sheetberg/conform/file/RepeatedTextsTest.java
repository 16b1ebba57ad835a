package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.result.ColumnStatistics;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A column's texts are remembered from batch to batch, until they outgrow their room. */
class RepeatedTextsTest {
  private static final String CONTRACT =
      "columns: {few: string, many: string, day: {type: date, format: d/M/yyyy}, n: long}";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachRecordKeepsItsOwnTexts(boolean isWorkbook) {
    Random random = new Random(3);
    Book book = new Book("Data").row("few", "many", "day", "n");
    StringBuilder csv = new StringBuilder("few,many,day,n\n");
    List<String> expected = new ArrayList<>();
    List<String> validNames = new ArrayList<>();
    for (int record = 0; record < 14_000; record++) {
      boolean isValid = random.nextInt(50) > 0;
      // The first two have one hash.
      String few = isValid ? List.of("Aa", "BB", "Cc").get(random.nextInt(3)) : "Zz";
      String many = "name ".repeat(48) + random.nextInt(12_000);
      LocalDate day = LocalDate.of(2020, 1, 1).plusDays(random.nextInt(3_000));
      String spelt = day.getDayOfMonth() + "/" + day.getMonthValue() + "/" + day.getYear();
      String number = isValid ? "7" : "seven";
      book.row(few, many, spelt, number);
      csv.append(String.join(",", few, many, spelt, number)).append('\n');
      if (isValid) {
        expected.add(String.join("|", few, many, day.toString(), number));
        validNames.add(few);
      }
    }

    Load load = Load.contract(CONTRACT);
    load = isWorkbook ? load.xlsx(book) : load.csv(csv.toString());

    assertThat(load.rows()).isEqualTo(expected);
    ColumnStatistics few = load.sheet().statistics().get(0);
    assertThat(few.maximum()).isEqualTo(Collections.max(validNames));
  }
}
