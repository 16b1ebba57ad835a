package io.sheetberg.workbook;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.apache.poi.ss.usermodel.DateUtil;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DateSystemTest {
  @ParameterizedTest
  @CsvSource({
    "FROM_1900, DATE, 1, DATE 1900-01-01",
    "FROM_1900, DATE, 59, DATE 1900-02-28",
    "FROM_1900, DATE, 60, NUMBER 60",
    "FROM_1900, DATE, 61, DATE 1900-03-01",
    "FROM_1900, DATE, 2958465, DATE 9999-12-31",
    "FROM_1900, DATE, 2958466, NUMBER 2958466",
    "FROM_1900, DATE, -1, NUMBER -1",
    "FROM_1900, DATE, 0.5, TIME 12:00:00",
    "FROM_1900, DATE, 45688.25, DATETIME 2025-01-31T06:00:00",
    "FROM_1900, DATE, 45687.99999999999, DATE 2025-01-31",
    "FROM_1900, DATETIME, 45688, DATETIME 2025-01-31T00:00:00",
    "FROM_1900, TIME, 45688.5, DATETIME 2025-01-31T12:00:00",
    "FROM_1900, TIME, -0.25, DURATION PT-6H",
    "FROM_1900, DURATION, 1.5, DURATION PT36H",
    "FROM_1904, DATE, 0, DATE 1904-01-01",
    "FROM_1904, TIME, 0.75, TIME 18:00:00",
    "FROM_1904, NUMBER, 60, NUMBER 60"
  })
  void addsWhatTheFormatMakesOfANumber(
      DateSystem system, CellType shown, double serial, String expected) {
    RowBuilder cells = new RowBuilder();
    system.addNumber(cells, 1, serial, new CellFormat(CellStyle.PLAIN, shown), Formula.NONE);
    Row row = cells.build(1);
    assertThat(row.type(0) + " " + row.asText(0)).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void agreesWithPoi(DateSystem system) {
    Random random = new Random(2);
    for (int round = 0; round < 5_000; round++) {
      double serial = 61 + random.nextInt(80_000) + random.nextInt(86_400_000) / 86_400_000.0;
      long expected =
          DateUtil.getLocalDateTime(serial, system == DateSystem.FROM_1904)
              .toInstant(UTC)
              .toEpochMilli();
      assertThat(system.epochMillis(serial)).isEqualTo((double) expected);
    }
  }
}
