package io.sheetberg.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.sheetberg.contract.Manual;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the SQL of docs/functions.md. The product's classes come from the built jar alone. */
class FunctionsIT {
  private static final Path JAR = Path.of(System.getProperty("sheetberg.sql.jar"));
  private static final Manual PAGE = Manual.page("functions.md");
  private static TableEnvironment tables;

  @TempDir Path landing;

  @BeforeAll
  static void register() {
    assertThatThrownBy(() -> Class.forName("io.sheetberg.sql.ReadWorkbook"))
        .hasMessage("io.sheetberg.sql.ReadWorkbook");
    tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
    tables.getConfig().set("parallelism.default", "1");
    tables.getConfig().set("rest.bind-address", "127.0.0.1");
    tables.getConfig().set("jobmanager.bind-host", "127.0.0.1");
    String statements =
        PAGE.blocks("sql").get(0).replace("sheetberg-udfs-0.1.0-sql.jar", JAR.toUri().toString());
    Splitter.on(';').trimResults().omitEmptyStrings().split(statements).forEach(tables::executeSql);
  }

  @Test
  void theScalarsGiveWhatThePageSays() throws Exception {
    List<List<String>> examples = PAGE.table("Call");
    List<String> calls =
        examples.stream().map(row -> "CAST(" + row.get(0) + " AS STRING)").toList();
    Row row = query("SELECT " + String.join(", ", calls)).get(0);
    for (int i = 0; i < examples.size(); i++) {
      String result = String.valueOf(row.getField(i)).replaceAll("\\.?0{10,}$", "");
      assertThat(result).as(calls.get(i)).isEqualTo(examples.get(i).get(1));
    }
  }

  @Test
  void readsEachFileOfAQueryAndGoesOnAfterABadOne() throws Exception {
    writeWorkbook(landing.resolve("Sales 2025-01.xlsx"));
    Files.write(landing.resolve("Sales 2025-02.xlsx"), new byte[] {'P', 'K', 3, 4, 0, 0});
    String sql = PAGE.blocks("sql").get(1).replace("s3://acme-landing", landing.toString());
    assertThat(query(sql))
        .extracting(Row::toString)
        .containsExactlyInAnyOrder(
            "+I[valid, 2025-01, 2, 30.50]",
            "+I[invalid, 2025-01, 1, null]",
            "+I[skipped, null, 1, null]",
            "+I[failed, null, 1, null]");
  }

  @Test
  void theJarKeepsItsNewerCommonsLibrariesFromFlinks() throws IOException {
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      assertThat(jar.stream().map(entry -> entry.getName()).filter(name -> name.endsWith(".class")))
          .anyMatch(name -> name.startsWith("io/sheetberg/shaded/commons/io/"))
          .noneMatch(
              name -> name.matches(".*(?<!shaded/)org/apache/(flink|commons/(io|compress))/.*"));
    }
  }

  private static void writeWorkbook(Path path) throws IOException {
    try (XSSFWorkbook workbook = new XSSFWorkbook();
        OutputStream bytes = Files.newOutputStream(path)) {
      XSSFSheet sheet = workbook.createSheet("Sheet1");
      sheet.createRow(0).createCell(0).setCellValue("Monthly sales");
      sheet.createRow(2).createCell(0).setCellValue("Customer");
      sheet.getRow(2).createCell(1).setCellValue("Amount");
      double[] amounts = {10, 20.5, -3};
      for (int i = 0; i < amounts.length; i++) {
        XSSFRow row = sheet.createRow(3 + i);
        row.createCell(0).setCellValue("Customer " + i);
        row.createCell(1).setCellValue(amounts[i]);
      }
      workbook.write(bytes);
    }
  }

  private static List<Row> query(String sql) throws Exception {
    List<Row> rows = new ArrayList<>();
    try (CloseableIterator<Row> results = tables.executeSql(sql).collect()) {
      results.forEachRemaining(rows::add);
    }
    return rows;
  }
}
