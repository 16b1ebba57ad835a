package io.sheetberg.workbook;

import static io.sheetberg.workbook.Bytes.data;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Test;

class XlsTest {

  @Test
  void excel5TextFollowsItsCodePage() {
    byte[] word = "Сумма".getBytes(Charset.forName("windows-1251"));
    Bytes globals = data().xls(0x42, data().shorts(1251));
    Bytes cells = data().xls(0x204, data().shorts(0, 0, 0, word.length).raw(word));

    assertThat(Reading.of(workbook(0x500, globals, cells, 0)).cells())
        .containsExactly("A1 TEXT Сумма");
  }

  @Test
  void excel2SheetIsRead() {
    byte[] file =
        data()
            .xls(0x09, data().shorts(2, 0x10))
            .xls(0x1E, data().bytes(1, '0'))
            .xls(0x1E, data().bytes(3, 'd', '/', 'm'))
            .xls(0x02, data().shorts(0, 0).bytes(0, 1, 0).shorts(45_688))
            .xls(0x04, data().shorts(0, 1).bytes(0, 0, 0, 2, 'h', 'i'))
            .xls(0x0A, data())
            .array();

    assertThat(Reading.of(file).cells()).containsExactly("A1 DATE 2025-01-31", "B1 TEXT hi");
  }

  @Test
  void cellsMayComeColumnByColumn() {
    Bytes cells = data();
    for (int column = 0; column < 2; column++) {
      for (int row = 0; row < 3000; row++) {
        cells.xls(0x203, data().shorts(row, column, 0).number(row + column));
      }
    }

    assertThat(Reading.of(workbook(0x600, data(), cells, 0)).lines())
        .hasSize(3000)
        .startsWith("1: 0|1", "2: 1|2")
        .endsWith("3000: 2999|3000");
  }

  @Test
  void textMayChangeWidthAcrossRecordsAndTheTableMayMiscount() {
    Bytes strings =
        data()
            .xls(0xFC, data().ints(9, 9).shorts(3).bytes(0, 'a', 'b'))
            .xls(0x3C, data())
            .xls(0x3C, data().bytes(1).shorts('€'));

    assertThat(Reading.of(workbook(0x600, strings, sharedText(0), 0)).lines())
        .containsExactly("1: ab€");
    assertThat(Reading.refusal(workbook(0x600, strings, sharedText(1), 0)))
        .contains("the text of cell A1 is missing");
  }

  @Test
  void sheetIsFoundThoughItsOffsetIsWrong() {
    Bytes cells = data().xls(0x203, data().shorts(0, 0, 0).number(1));
    Reading reading = Reading.of(workbook(0x600, data(), cells, 8));

    assertThat(reading.lines()).containsExactly("1: 1");
    assertThat(reading.repairs()).containsExactly("Sheet \"S\" was not where the workbook says.");
  }

  @Test
  void onlySumsOfTheOwnColumnAreTotals() throws IOException {
    List<String> totals =
        List.of("SUM(B1:B9)", "SUBTOTAL(9,$B$1:B9)", "SUM(B1,B3)+B5", "ROUND(SUM(B1:B9),2)");
    List<String> others = List.of("SUM(A1:A9)", "SUM(B1+1)", "AVERAGE(B1:B9)", "SUM(B1:B9)*2");
    try (HSSFWorkbook workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet();
      int row = 10;
      for (String formula : Iterables.concat(totals, others)) {
        sheet.createRow(row++).createCell(1).setCellFormula(formula);
      }
      List<Row> rows = Reading.of(Bytes.written(workbook::write)).rows();

      assertThat(rows.subList(0, 4)).allMatch(found -> found.formula(0) == Formula.COLUMN_SUM);
      assertThat(rows.subList(4, 8)).allMatch(found -> found.formula(0) == Formula.OTHER);
    }
  }

  @Test
  void randomTextsAndNumbersAgreeWithWhatPoiWrote() throws IOException {
    Random random = new Random(11);
    List<String> expected = new ArrayList<>();
    try (HSSFWorkbook workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet();
      for (int row = 0; row < 300; row++) {
        String text = List.of("aé", "a😀€").get(random.nextInt(2)).repeat(1 + random.nextInt(3000));
        double number = random.nextGaussian() * 1000;
        sheet.createRow(row).createCell(0).setCellValue(text);
        sheet.getRow(row).createCell(1).setCellValue(number);
        expected.add((row + 1) + ": " + text + "|" + CellText.number(number));
      }

      assertThat(Reading.of(Bytes.written(workbook::write)).lines()).isEqualTo(expected);
    }
  }

  @Test
  void passwordOpensTheWorkbookAndStaysOutOfMessages() throws IOException {
    byte[] locked;
    try (HSSFWorkbook workbook = new HSSFWorkbook(new ByteArrayInputStream(Sample.XLS.bytes()))) {
      Biff8EncryptionKey.setCurrentUserPassword("sesame");
      locked = Bytes.written(workbook::write);
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }

    assertThat(Reading.of(locked, new ReadOptions(null, "sesame")).cells()).isEqualTo(Sample.CELLS);
    assertThat(Reading.refusal(locked)).contains("protected by a password");
    assertThatThrownBy(() -> Reading.of(locked, new ReadOptions(null, "barley")))
        .hasMessageContaining("does not open this workbook")
        .hasMessageNotContaining("barley");
  }

  private static Bytes sharedText(int index) {
    return data().xls(0xFD, data().shorts(0, 0, 0).ints(index));
  }

  /** A stream with one sheet, whose stated offset is out by {@code error}. */
  private static byte[] workbook(int version, Bytes globals, Bytes cells, int error) {
    byte[] name = (version == 0x600 ? "\1\0S" : "\1S").getBytes(US_ASCII);
    int offset = 8 + globals.array().length + 10 + name.length + 4;
    return data()
        .xls(0x809, data().shorts(version, 5))
        .raw(globals.array())
        .xls(0x85, data().ints(offset + error).shorts(0).raw(name))
        .xls(0x0A, data())
        .xls(0x809, data().shorts(version, 0x10))
        .raw(cells.array())
        .xls(0x0A, data())
        .array();
  }
}
