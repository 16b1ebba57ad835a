package io.sheetberg.workbook;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final Charset WESTERN = Charset.forName("windows-1252");

  @Test
  void separatorIsFoundUnderTitlesAndAmongDecimalCommas() {
    assertThat(lines("Acme, Inc.\nBonn, 3 May, 2025\n\nname;amount, net\na;1,5\n"))
        .containsExactly(
            "1: Acme, Inc.", "2: Bonn, 3 May, 2025", "4: name|amount, net", "5: a|1,5");
    assertThat(lines("1,5;2,5\n3,5;4,5")).containsExactly("1: 1,5|2,5", "2: 3,5|4,5");
    assertThat(lines("Sales; all regions\nyear,units\n2024,1\n2025,2")).contains("3: 2024|1");
    assertThat(lines("id,tags\n1,a;b;c\n2,d;e;f")).contains("2: 1|a;b;c");
    assertThat(lines("a\tb\nx,y\t1,234")).contains("2: x,y|1,234");
    assertThat(lines("a;b\n\"x,y,z\n,\";1")).contains("2: x,y,z\n,|1");
    assertThat(lines("Report\nname, amount\na, 1\nb, 2")).contains("3: a| 1");
    assertThat(Reading.of("a|b\n1|2").cells()).contains("B2 TEXT 2");
  }

  @Test
  void oneColumnKeepsItsCommas() {
    assertThat(lines("amount\n1,5\n-1.234,50 €\n7")).contains("2: 1,5", "3: -1.234,50 €");
    assertThat(lines("note\nfine\nlate, again\nfine")).contains("3: late, again");
  }

  @Test
  void declaredSeparatorSettlesItAndIsNoRow() {
    assertThat(lines("\ufeffsep=;\r\na,b;c\r\n")).containsExactly("1: a,b|c");
    assertThat(lines("sep=;\n\"a\"b;c\n")).containsExactly("1: \"a\"b|c");
  }

  @Test
  void rowsAreRecordsWithBlankLinesCounted() {
    assertThat(lines("a,b\r\r\"x\r\ny\",2\r,\rz,3"))
        .containsExactly("1: a|b", "3: x\r\ny|2", "5: z|3");
  }

  @Test
  void forcedTextLosesItsWrapper() {
    assertThat(lines("a,b,c\n=\"007\",\"=\"\"008\"\"\",=\"a\"&\"b\""))
        .contains("2: 007|008|=\"a\"&\"b\"");
  }

  @Test
  void strayQuotesAreText() {
    assertThat(lines("a,b\n12\",1\n\"x\ny\",2\n\"Big\" Jim,\"p,q\"\n\"6\" pipe\",4\n\n\"\",5"))
        .containsExactly(
            "1: a|b", "2: 12\"|1", "3: x\ny|2", "4: \"Big\" Jim|p,q", "5: 6\" pipe|4", "7: |5");
  }

  @Test
  void unclosedQuoteCostsOnlyItsLine() {
    for (String rest : List.of("2,x\n3,y\n", "2,\"x\"\n3,y\n")) {
      List<String> lines = lines("a,b\n1,\"open\n" + rest);

      assertThat(lines.get(1)).startsWith("2: 1,\"open ! cell B2 opens a quote");
      assertThat(lines).endsWith("3: 2|x", "4: 3|y");
    }
    assertThat(lines("id,size,n\n1,\"big,5\n2,small,6\n3,12\",7\n"))
        .hasSize(4)
        .endsWith("3: 2|small|6", "4: 3|12\"|7");
  }

  @Test
  void unclosedQuoteFailsWhereNothingShowsTheShape() {
    assertThat(Reading.refusal("note\n\"open\nmore\n")).contains("Cell A2 opens a quote");
  }

  @ParameterizedTest
  @ValueSource(strings = {"é", "Größe", "£1 £2 £3 £4", "1\u00a0234", "Weiß Köln", "€5", "O’Brien"})
  void encodingsReadRightInShortFilesAndFarDown(String word) {
    for (String before : List.of("", "plain,1\n".repeat(20_000))) {
      String text = "name,amount\n" + before + word + ",2\n";
      for (byte[] bytes :
          List.of(
              text.getBytes(UTF_8),
              text.getBytes(WESTERN),
              ("\ufeff" + text).getBytes(UTF_8),
              ("\ufeff" + text).getBytes(UTF_16LE),
              text.getBytes(UTF_16))) {
        List<Row> rows = Reading.of(bytes).rows();
        assertThat(rows.get(0).text(0)).isEqualTo("name");
        assertThat(rows.get(rows.size() - 1).text(0)).isEqualTo(word);
      }
    }
  }

  @Test
  void contractsEncodingSettlesIt() {
    for (Charset charset : List.of(Charset.forName("windows-1251"), UTF_16LE)) {
      assertThat(Reading.of("a,Сумма".getBytes(charset), new ReadOptions(charset, null)).lines())
          .containsExactly("1: a|Сумма");
    }
  }

  @Test
  void bytesOfAnotherEncodingAreNeverReplaced() {
    byte[] mixed = Bytes.data().raw("\ufeffa,b\n".getBytes(UTF_8)).bytes(0xE9, ',', '1').array();

    assertThat(Reading.refusal(mixed)).contains("not all in one known encoding", "`encoding`");
  }

  @Test
  void limitsAreNamed() {
    assertThat(Reading.refusal("a,".repeat(16_385))).contains("16,384 columns");
    assertThat(Reading.refusal("a,b\n1," + "x".repeat(1_000_001)))
        .contains("Cell B2", "1,000,000 characters");
  }

  @Test
  void randomTablesSurviveEverySeparatorAndLineEnd() {
    Random random = new Random(7);
    List<String> values = List.of("a", "1,5", "x;y", "p|q", "t\tu", "say \"hi\"", "l\nm", "é", "7");
    for (int attempt = 0; attempt < 200; attempt++) {
      String separator = List.of(",", ";", "\t", "|").get(random.nextInt(4));
      String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      StringBuilder text = new StringBuilder(String.join(separator, "a", "b", "c") + end);
      List<String> expected = new ArrayList<>(List.of("1: a|b|c"));
      for (int row = 2; row < 8; row++) {
        List<String> fields = random.ints(3, 0, values.size()).mapToObj(values::get).toList();
        expected.add(row + ": " + String.join("|", fields));
        text.append(
            fields.stream()
                .map(field -> quoted(field, separator))
                .collect(Collectors.joining(separator, "", end)));
      }
      assertThat(lines(text.toString())).as(text.toString()).isEqualTo(expected);
    }
  }

  private static String quoted(String field, String separator) {
    boolean needed = field.contains(separator) || field.contains("\"") || field.contains("\n");
    return needed ? '"' + field.replace("\"", "\"\"") + '"' : field;
  }

  private static List<String> lines(String text) {
    return Reading.of(text).lines();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Lön",
        "Ærø",
        "São João",
        "Þórður",
        "m²",
        "20°C",
        "«Été»",
        "¿Qué?",
        "1º",
        "Škoda",
        "Tromsø",
        "câmara",
        "Nîmes",
        "août"
      })
  void oneAccentedWordIsEnough(String word) {
    for (Charset charset : List.of(UTF_8, WESTERN)) {
      assertThat(Reading.of(("a;b\n" + word + ";1,5\n").getBytes(charset)).lines())
          .contains("2: " + word + "|1,5");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1251,Бумага",
    "windows-1250,Łódź",
    "windows-1250,Děčín",
    "windows-1250,Győr",
    "windows-1254,Eskişehir",
    "windows-1253,Αθήνα",
    "Shift_JIS,東京",
    "GBK,北京",
    "EUC-KR,서울",
    "IBM850,Köln",
    "IBM850,thaï",
    "ISO-8859-15,5 €",
    "windows-1257,Klaipėda",
    "windows-1257,Rīga",
    "windows-1257,Liepāja",
    "windows-1257,Kalvarijų",
    "windows-1250,Węgry",
    "x-MacRoman,Ägypten",
    "x-MacRoman,Grönland",
    "x-MacRoman,Zürich",
    "GBK,北京市海淀区中关村大街销售收入",
    "Big5,臺北市中正區重慶南路銷售收入",
    "EUC-KR,서울특별시종로구매출액합계",
    "EUC-JP,東京都千代田区の売上高合計",
    "IBM866,ИТОГО ПО СКЛАДУ ГОРОДА МОСКВА"
  })
  void anotherCodePageAsksForItsEncoding(String encoding, String word) {
    byte[] bytes = ("a;b\n" + word + ";1,5\n").getBytes(Charset.forName(encoding));

    assertThat(Reading.refusal(bytes)).contains("not UTF-8", "`encoding`");
  }

  @ParameterizedTest
  @ValueSource(strings = {"```json", "// exported today", "/* exported today */"})
  void jsonUnderACommentIsNotTakenForCsv(String comment) {
    assertThat(Reading.refusal(comment + "\n[\n {\"a\": 1}\n]\n")).contains("JSON with a comment");
  }
}
