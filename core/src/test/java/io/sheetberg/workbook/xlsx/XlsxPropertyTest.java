package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.formats.Workbooks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxPropertyTest {
  private static final List<String> PIECES =
      List.of(
          "a", "Total ", " ", "<", ">", "&", "\"", "'", "\n", "\t", "é", "漢", "😀", "]]",
          "_x0041_");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void readsWhatPoiReadsHoweverTheXmlIsSpelled(int seed) throws Exception {
    Random random = new Random(seed);
    byte[] file = randomWorkbook(random, seed % 2 == 0);
    List<String> expected;
    try (XSSFWorkbook workbook = new XSSFWorkbook(new ByteArrayInputStream(file))) {
      expected = PoiOracle.cells(workbook);
    }
    assertThat(expected).hasSizeGreaterThan(1_000);
    assertThat(Contents.of(XlsxFile.write(folder, file)).cells()).isEqualTo(expected);
    for (int round = 0; round < 3; round++) {
      Contents contents = Contents.of(respelled(file, random).writeIn(folder));
      assertThat(contents.cells()).isEqualTo(expected);
      assertThat(contents.repairs()).isEmpty();
    }
  }

  @Test
  void knowsWhichRowsHaveATextOfOnlySpaces() throws Exception {
    Random random = new Random(5);
    byte[] shared = randomWorkbook(random, false);
    Set<Boolean> seen = new HashSet<>();
    for (byte[] file : List.of(shared, respelled(shared, random).bytes())) {
      try (Workbook workbook = Workbooks.open(XlsxFile.write(folder, file), ReadOptions.DEFAULT)) {
        workbook
            .sheets()
            .get(0)
            .read(
                row -> {
                  boolean hasBlank =
                      IntStream.range(0, row.size()).anyMatch(cell -> row.asText(cell).isBlank());
                  assertThat(row.mayHaveBlanks()).as("row %s", row.rowNumber()).isEqualTo(hasBlank);
                  seen.add(hasBlank);
                });
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(true, false);
  }

  @Test
  void parsesNumbersAsTheJdkDoes() {
    Random random = new Random(5);
    for (int round = 0; round < 100_000; round++) {
      BigDecimal value =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-3, 20));
      String text = random.nextInt(5) == 0 ? value.toString() : value.toPlainString();
      // Digits left behind by an earlier, longer value must not count.
      byte[] bytes = (text + "9".repeat(2 * Long.BYTES)).getBytes(UTF_8);
      assertThat(Literals.number(bytes, text.length())).isEqualTo(Double.parseDouble(text));
    }
  }

  @Test
  void mutatedSeedsPassTheFuzzTargets() throws IOException {
    Random random = new Random(6);
    for (byte[] seed : seeds("ScannerFuzzer")) {
      for (int round = 0; round < 2_000; round++) {
        ScannerFuzzer.fuzzerTestOneInput(mutated(seed, random));
      }
    }
    for (byte[] seed : seeds("PackageFuzzer")) {
      for (int round = 0; round < 100; round++) {
        PackageFuzzer.fuzzerTestOneInput(mutated(seed, random));
      }
    }
  }

  private static byte[][] seeds(String target) throws IOException {
    try (Stream<Path> listing = Files.list(Path.of("src", "test", "fuzz", target))) {
      List<Path> files = listing.sorted().toList();
      byte[][] seeds = new byte[files.size()][];
      for (int index = 0; index < seeds.length; index++) {
        seeds[index] = Files.readAllBytes(files.get(index));
      }
      return seeds;
    }
  }

  private static byte[] mutated(byte[] seed, Random random) {
    byte[] bytes = Arrays.copyOf(seed, seed.length - random.nextInt(2) * random.nextInt(30));
    bytes[random.nextInt(bytes.length)] = seed[random.nextInt(seed.length)];
    return bytes;
  }

  private static byte[] randomWorkbook(Random random, boolean from1904) throws IOException {
    try (XSSFWorkbook workbook = new XSSFWorkbook()) {
      workbook.getCTWorkbook().getWorkbookPr().setDate1904(from1904);
      CellStyle date = workbook.createCellStyle();
      date.setDataFormat(workbook.createDataFormat().getFormat("d mmm yyyy"));
      for (Sheet sheet : List.of(workbook.createSheet(), workbook.createSheet())) {
        for (int index = 0; index < 200; index += 1 + random.nextInt(2)) {
          Row row = sheet.createRow(index);
          for (int column = random.nextInt(3); column < 40; column += 1 + random.nextInt(9)) {
            fill(row.createCell(column), random, date);
          }
        }
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      workbook.write(bytes);
      return bytes.toByteArray();
    }
  }

  private static void fill(Cell cell, Random random, CellStyle date) {
    if (random.nextInt(8) == 0) {
      cell.setCellFormula("1+1");
    }
    switch (random.nextInt(7)) {
      case 0 -> cell.setCellValue(random.nextInt(1_000_000) / 100.0);
      case 1 -> cell.setCellValue(random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20)));
      case 2 -> cell.setCellValue(random.nextBoolean());
      case 3 -> cell.setCellErrorValue(FormulaError.REF.getCode());
      case 4 -> {
        LocalDateTime day = LocalDateTime.of(1950, 1, 1, 0, 0).plusDays(random.nextInt(40_000));
        cell.setCellValue(day.plusSeconds(random.nextBoolean() ? 0 : random.nextInt(86_400)));
        cell.setCellStyle(date);
      }
      default -> {
        StringBuilder text = new StringBuilder();
        random
            .ints(random.nextInt(1, 9), 0, PIECES.size())
            .forEach(i -> text.append(PIECES.get(i)));
        cell.setCellValue(text.toString());
      }
    }
  }

  private static XlsxFile respelled(byte[] file, Random random)
      throws IOException, XMLStreamException {
    XlsxFile copy = XlsxFile.ofRows("");
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(file))) {
      for (ZipEntry part = zip.getNextEntry(); part != null; part = zip.getNextEntry()) {
        byte[] bytes = zip.readAllBytes();
        boolean scanned = part.getName().matches(".*(sheet\\d|sharedStrings)\\.xml");
        copy.with(part.getName(), scanned ? respell(bytes, random).getBytes(UTF_8) : bytes);
      }
    }
    return copy;
  }

  /** The same document with other prefixes, quotes, spaces, attribute order and escapes. */
  private static String respell(byte[] xml, Random random) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    XMLStreamReader in = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
    String prefix = pick(random, "", "x:", "spreadsheet-ml.1:");
    StringBuilder out = new StringBuilder("\ufeff");
    while (in.hasNext()) {
      int event = in.next();
      out.append(pick(random, "", "", "", "", "", "<!-- <c><v>1</v></c> -->", "<?note <row>?>"));
      if (event == XMLStreamConstants.START_ELEMENT) {
        out.append('<').append(prefix).append(in.getLocalName());
        int count = in.getAttributeCount();
        int first = random.nextInt(count + 1);
        for (int index = first; index < first + count; index++) {
          String quote = pick(random, "\"", "'");
          out.append(pick(random, " ", "\r\n\t")).append(in.getAttributeLocalName(index % count));
          out.append(pick(random, "=", " = ")).append(quote);
          out.append(escaped(in.getAttributeValue(index % count), random)).append(quote);
        }
        out.append(pick(random, ">", " >"));
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        out.append("</").append(prefix).append(in.getLocalName()).append(pick(random, ">", "\n>"));
      } else if (event == XMLStreamConstants.CHARACTERS) {
        String section = "<![CDATA[" + in.getText().replace("]]>", "]]]]><![CDATA[>") + "]]>";
        out.append(pick(random, escaped(in.getText(), random), section));
      }
    }
    return out.toString();
  }

  private static String escaped(String text, Random random) {
    StringBuilder out = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      boolean plain = "<>&\"'".indexOf(point) < 0 && random.nextInt(6) > 0;
      out.append(
          plain
              ? Character.toString(point)
              : pick(random, "&#" + point + ";", "&#x" + Integer.toHexString(point) + ";"));
    }
    return out.toString();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
