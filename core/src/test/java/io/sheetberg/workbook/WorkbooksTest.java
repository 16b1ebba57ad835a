package io.sheetberg.workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.workbook.formats.Workbooks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbooksTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyWorkbookFormatGivesTheSameContents(Sample sample) {
    Reading reading = Reading.of(sample.bytes());

    assertThat(reading.cells()).isEqualTo(Sample.CELLS);
    assertThat(reading.sheets()).containsExactly("Data", "Old (hidden)");
    assertThat(reading.merges()).containsExactly(new CellRange(1, 1, 1, 3));
    assertThat(reading.comments()).containsExactly(new Comment(1, 1, "Finance", "Checked"));
    assertThat(reading.style(3, 2))
        .isEqualTo(new CellStyle(true, true, true, false, 2, false, 2, false, 0));
    assertThat(reading.repairs()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,amount\nZoë,12.5\n",
        "name\tamount\r\nZoë\t12.5\r\n",
        "<table><tr><th>name<th>amount<tr><td>Zo&euml;<td>12.5</table>",
        "[{\"name\": \"Zoë\", \"amount\": 12.5}]",
        "{\"name\": \"Zoë\", \"amount\": 12.5}\n"
      })
  void everyTextFormatGivesTheSameValuesPackedOrNot(String text) {
    for (byte[] bytes : List.of(text.getBytes(UTF_8), Bytes.gzip(text.getBytes(UTF_8)))) {
      assertThat(Reading.of(bytes).lines())
          .map(line -> line.substring(3))
          .containsExactly("name|amount", "Zoë|12.5");
    }
  }

  @Test
  void tellsTheSenderWhatElseTheySent() {
    assertThat(Reading.refusal("")).contains("is empty");
    assertThat(Reading.refusal("\ufeff \r\n")).contains("is empty");
    assertThat(Reading.refusal("%PDF-1.7\n")).contains("a PDF document", "Excel workbook or a CSV");
    assertThat(Reading.refusal("\u0089PNG\r\n".getBytes(ISO_8859_1))).contains("a PNG image");
    assertThat(Reading.refusal(Bytes.written(new XWPFDocument()::write))).contains("Word document");
    assertThat(Reading.refusal(Bytes.zip(Map.of("a.csv", "a,b")))).contains("a zip archive");
    assertThat(Reading.refusal("PK\3\4 never finished")).contains("damaged", "Send it again");
    assertThat(Reading.refusal("<?xml version='1.0'?><invoice/>")).contains("not a workbook");
    byte[] noise = new byte[500];
    new Random(1).nextBytes(noise);
    assertThat(Reading.refusal(noise)).contains("neither a spreadsheet nor text");
  }

  @Test
  void gzipThatIsCutShortFails() {
    byte[] packed = Bytes.gzip("a,b\n".repeat(100).getBytes(UTF_8));

    assertThat(Reading.refusal(Arrays.copyOf(packed, packed.length - 9))).contains("cut short");
  }

  @ParameterizedTest
  @EnumSource
  void consumersExceptionPassesUnchangedAndTheSheetReadsAgain(Sample sample) throws IOException {
    Path file = Files.write(folder.resolve("upload"), sample.bytes());
    RuntimeException stop = new IndexOutOfBoundsException("The consumer's own");
    try (Workbook workbook = Workbooks.open(file, ReadOptions.DEFAULT)) {
      Sheet sheet = workbook.sheets().get(0);
      assertThatThrownBy(
              () ->
                  sheet.read(
                      row -> {
                        throw stop;
                      }))
          .isSameAs(stop);
      List<Row> rows = new ArrayList<>();
      sheet.read(rows::add);
      assertThat(rows).hasSize(3);
    }
  }

  @Test
  void diskFaultIsNotBlamedOnTheFile() throws IOException {
    Path file = Files.writeString(folder.resolve("upload"), "a,b\n");
    try (Workbook workbook = Workbooks.open(file, ReadOptions.DEFAULT)) {
      Files.delete(file);
      assertThatThrownBy(() -> workbook.sheets().get(0).read(row -> {}))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("upload");
    }
    assertThatThrownBy(() -> Workbooks.open(folder, ReadOptions.DEFAULT))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("directory");
  }

  @ParameterizedTest
  @EnumSource(names = {"XLS", "XLSB", "ODS", "FLAT_ODS", "SPREADSHEET_ML"})
  void fileThatIsCutShortNeverGivesPartOfItsCells(Sample sample) {
    byte[] whole = sample.bytes();
    Random random = new Random(3);
    for (int attempt = 0; attempt < 25; attempt++) {
      byte[] cut = Arrays.copyOf(whole, 200 + random.nextInt(whole.length - 200));
      try {
        assertThat(Reading.of(cut).cells()).isEqualTo(Sample.CELLS);
      } catch (UnreadableFileException refusal) {
        assertThat(refusal).hasMessageContaining("Send ");
      }
    }
  }

  @Test
  void xlsxAndCsvLoadNeitherPoiNorHadoop() throws Exception {
    Path xlsx = Files.write(folder.resolve("xlsx"), Sample.XLSX.bytes());
    Path csv = Files.writeString(folder.resolve("csv"), "a,b\n");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ReadFiles.class.getName(),
                xlsx.toString(),
                csv.toString())
            .redirectErrorStream(true)
            .start();
    List<String> loaded = process.inputReader(UTF_8).lines().toList();

    assertThat(process.waitFor()).isZero();
    assertThat(loaded)
        .anyMatch(line -> line.contains("CsvWorkbook"))
        .noneMatch(line -> line.matches(".* org\\.(apache\\.(poi|hadoop|parquet)|jsoup).*"));
  }

  static final class ReadFiles {
    private ReadFiles() {}

    public static void main(String[] files) throws IOException {
      for (String file : files) {
        Reading.of(Files.readAllBytes(Path.of(file)));
      }
    }
  }
}
