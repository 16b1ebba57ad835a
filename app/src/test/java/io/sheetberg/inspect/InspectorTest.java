package io.sheetberg.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectorTest {
  private static final String SALES =
      "Sales report\n\nCustomer,Amount\nAcme,10.5\nBolt,TBC\nCore,4\nDune,7\nTotal,21.5\n";

  @TempDir Path folder;
  private final Inspector inspector = new Inspector(Config.EMPTY, Secrets.NONE);
  private final StringWriter printed = new StringWriter();
  private final PrintWriter out = new PrintWriter(printed);

  @Test
  void jsonGivesEachTablesPlaceAndColumns() throws IOException {
    assertThat(
            inspector.json(new Delivery(write(SALES), "sales/2025-01.csv", false), "./a.csv", out))
        .isTrue();

    assertThat(printed.toString())
        .isEqualTo(
            """
            {"file":"./a.csv","sheets":[{"name":"","tables":[{"table":"sales","header_rows":[3],\
            "first_data_row":4,"last_data_row":7,"first_col":1,"last_col":2,"total_rows":[8],\
            "data_rows":4,"columns":[{"name":"customer","header":"Customer","type":"string"},\
            {"name":"amount","header":"Amount","type":"double"}]}]}]}
            """);
  }

  @Test
  void aHiddenSheetHasCellsButNoTables() throws IOException {
    Path file = folder.resolve("book.xlsx");
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream bytes = Files.newOutputStream(file)) {
      book.createSheet("Empty");
      Row row = book.createSheet("Scratch").createRow(1);
      row.createCell(0).setCellValue(2.5);
      row.createCell(2).setCellValue(true);
      book.setSheetHidden(1, true);
      book.write(bytes);
    }

    assertThat(inspector.cells(new Delivery(file, "book.xlsx", false), "b", out)).isTrue();
    assertThat(inspector.json(new Delivery(file, "book.xlsx", false), "b", out)).isTrue();

    assertThat(printed.toString())
        .startsWith(
            """
            {"file":"b","sheet":"Scratch","row":2,"col":1,"type":"number","value":2.5}
            {"file":"b","sheet":"Scratch","row":2,"col":3,"type":"boolean","value":true}
            """)
        .contains("{\"name\":\"Scratch\",\"tables\":[],\"reason\":\"the sheet is hidden\"}");
  }

  @Test
  void aFileThatFailsLateGivesOnlyItsError() throws IOException {
    Path file = write("a,b\n".repeat(5000) + "x".repeat(1_000_001) + ",1\n");

    assertThat(inspector.cells(new Delivery(file, "long.csv", false), "long.csv", out)).isFalse();
    assertThat(inspector.json(new Delivery(folder.resolve("gone"), "gone", false), "gone", out))
        .isFalse();

    assertThat(printed.toString().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("{\"file\":\"long.csv\",\"error\":\"Cell A5001"),
            line -> assertThat(line).contains("\"error\":\"There is no such file.\""));
  }

  @Test
  void theDrawingShowsRolesErrorsAndWhyTheFileIsHeld() throws IOException {
    Config strict =
        ConfigLoader.parse("tables: {sales: {files: \"*\", max_invalid: 0}}", "sheetberg.yaml");

    assertThat(
            new Inspector(strict, Secrets.NONE)
                .draw(new Delivery(write(SALES), "2025-01.csv", false), "a", out))
        .isTrue();

    assertThat(printed.toString())
        .containsPattern("1 +title +Sales report")
        .containsPattern("3 +header +Customer +Amount")
        .containsPattern("8 +total +Total +21.5 +\\S")
        .contains(
            "Table sales, period 2025-01: 3 valid, 1 invalid, 2 skipped; totals check: matched",
            "B5 (amount): \"TBC\" is not a number.",
            "This file would be held. 1 of the 4 records");
  }

  @Test
  void theDrawingElidesRecordsAndCannotSteerTheTerminal() throws IOException {
    Path file = write("Name,Amount\n" + "\u001b[2Jx,1.5\nplain,7\n".repeat(500));

    assertThat(inspector.draw(new Delivery(file, "a.csv", false), "\u001b[0m.csv", out)).isTrue();

    assertThat(printed.toString())
        .contains("996 more rows", "\\u001b[2Jx")
        .doesNotContain("\u001b");
    assertThat(printed.toString().lines()).hasSizeLessThan(40);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("delivery"), text);
  }
}
