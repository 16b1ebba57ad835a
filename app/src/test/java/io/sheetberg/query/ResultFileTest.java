package io.sheetberg.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Books;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.junit.jupiter.api.Test;

class ResultFileTest extends SiteTest {
  private static final String QUERY =
      "select '=1+1' f, '007' code, 2.5::decimal(9,2) n, date '2025-03-31' d, 12345678901234567 id, 'é_x0041_' || chr(27) odd, timestamp '2025-03-30 02:30' t;";

  @Test
  void aWorkbookHasTypedCellsAndTextStaysText() throws IOException {
    try (Workbook book = Books.open(write("out.xlsx"))) {
      Row row = book.getSheetAt(0).getRow(1);

      assertThat(row.getCell(0).getCellType()).isEqualTo(CellType.STRING);
      assertThat(row.getCell(0).getStringCellValue()).isEqualTo("=1+1");
      assertThat(row.getCell(1).getStringCellValue()).isEqualTo("007");
      assertThat(row.getCell(2).getNumericCellValue()).isEqualTo(2.5);
      assertThat(row.getCell(3).getLocalDateTimeCellValue()).isEqualTo("2025-03-31T00:00");
      assertThat(row.getCell(4).getStringCellValue()).isEqualTo("12345678901234567");
      assertThat(row.getCell(5).getStringCellValue()).isEqualTo("é_x0041_\033");
      assertThat(row.getCell(6).getLocalDateTimeCellValue()).isEqualTo("2025-03-30T02:30");
    }
  }

  @Test
  void csvIsInertAndParquetKeepsTheTypes() {
    assertThat(write("out.csv"))
        .content(StandardCharsets.UTF_8)
        .startsWith("\uFEFFf,code,")
        .contains("'=1+1,007,2.50,2025-03-31,");

    String read =
        "select f, code, typeof(n) t from " + SqlText.literal(write("it's.parquet").toString());
    assertThat(site.run("sql", "--format", "csv", read).out())
        .endsWith("'=1+1,007,\"DECIMAL(9,2)\"\n");
  }

  @Test
  void aFailedQueryLeavesTheEarlierFile() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Path file = Files.writeString(out.resolve("a.csv"), "before");

    assertThat(site.run("sql", "--output", file.toString(), "from nothing").status()).isEqualTo(2);

    assertThat(file).hasContent("before");
    assertThat(out.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void refusesTheLandingAreaAndOtherFormats() {
    assertThat(site.run("sql", "--output", site.landing().resolve("a.csv").toString(), QUERY).err())
        .contains("would be loaded again");
    assertThat(site.run("sql", "--output", "a.xls", QUERY).err())
        .contains(".xlsx, .parquet or .csv");
  }

  private Path write(String name) {
    Path file = folder.resolve(name);
    assertThat(site.run("sql", "--output", file.toString(), QUERY))
        .isEqualTo(new CommandResult(0, "Wrote 1 row to " + file + ".\n", ""));
    return file;
  }
}
