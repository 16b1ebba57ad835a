package io.sheetberg.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.samples.Session;
import io.sheetberg.testing.CommandResult;
import java.io.IOException;
import java.io.OutputStream;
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

  @Test
  void jsonGivesEachTablesPlaceAndColumns() throws IOException {
    Path file = write("sales 2025-01.csv", SALES);

    assertThat(new Session(folder).output("inspect", "--json", file).replace(file.toString(), "a"))
        .isEqualTo(
            """
            {"file":"a","sheets":[{"name":"","tables":[{"table":"sales","header_rows":[3],\
            "first_data_row":4,"last_data_row":7,"first_col":1,"last_col":2,"total_rows":[8],\
            "data_rows":4,"header_tree":[{"text":"Customer","col":1},{"text":"Amount","col":2}],\
            "row_tree":[{"row":8,"adds_up":[[4,7]]}],\
            "columns":[{"name":"customer","header":"Customer","type":"string"},\
            {"name":"amount","header":"Amount","type":"double"}]}],\
            "rows":[{"first":1,"last":1,"role":"title","reason":"it stands above the table"},\
            {"first":3,"last":3,"role":"header"},{"first":4,"last":7,"role":"record"},\
            {"first":8,"last":8,"role":"total","reason":"its label says total; it opens or closes the table; its figures add up; it covers the whole table"}],\
            "labelled_values":[{"label":"Total","value":"21.5","row":8,"col":2}]}]}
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

    Session session = new Session(folder);
    String printed =
        session.output("inspect", "--cells", file) + session.output("inspect", "--json", file);

    assertThat(printed.replace(file.toString(), "b"))
        .startsWith(
            """
            {"file":"b","sheet":"Scratch","row":2,"col":1,"type":"number","value":2.5}
            {"file":"b","sheet":"Scratch","row":2,"col":3,"type":"boolean","value":true}
            """)
        .contains("{\"name\":\"Scratch\",\"tables\":[],\"reason\":\"the sheet is hidden\"}");
  }

  @Test
  void aFileThatFailsLateGivesOnlyItsError() throws IOException {
    Path file = write("long.csv", "a,b\n".repeat(5000) + "x".repeat(1_000_001) + ",1\n");

    CommandResult outcome =
        new Session(folder).run("inspect", "--cells", file, folder.resolve("gone"));

    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("long.csv\",\"error\":\"Cell A5001"),
            line -> assertThat(line).contains("\"error\":\"There is no such file.\""));
  }

  @Test
  void theDrawingShowsRolesErrorsAndWhyTheFileIsHeld() throws IOException {
    Path strict = write("sheetberg.yaml", "tables: {sales: {files: \"*\", max_invalid: 0}}");

    String printed =
        new Session(folder).output("inspect", "--config", strict, write("2025-01.csv", SALES));

    assertThat(printed)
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
    Path file = write("\u001b[0m.csv", "Name,Amount\n" + "\u001b[2Jx,1.5\nplain,7\n".repeat(500));

    String printed = new Session(folder).output("inspect", file);

    assertThat(printed).contains("996 more rows", "\\u001b[2Jx").doesNotContain("\u001b");
    assertThat(printed.lines()).hasSizeLessThan(40);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
