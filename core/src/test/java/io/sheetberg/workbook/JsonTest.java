package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
  @Test
  void nestedFieldsAreFlattenedAndLateOnesIncluded() {
    assertThat(
            lines(
                "[{'id':1,'to':null},{'to':{'city':'Bonn'},'tags':[1.10,{'a':'b'}]},"
                    + "{'to_city':'Köln','ok':true,'to':{'zip':'1'}}]"))
        .containsExactly(
            "0: id|to_city|to_zip|tags|to_city|ok",
            "1: 1",
            "2: |Bonn||[1.10,{\"a\":\"b\"}]",
            "3: ||1||Köln|true");
  }

  @Test
  void wrappedArraysAreTheRecords() {
    assertThat(lines("{'count':2,'errors':[],\n'result':{'rows':[\n{'a':1},\n{'a':2}\n]}}"))
        .containsExactly("0: a", "1: 1", "2: 2");
    assertThat(read("{'in':[{'a':1}],'out':{'late':[{'b':2}]}}").sheets())
        .containsExactly("in", "out_late");
    assertThat(lines("{'count':0,'rows':[]}")).containsExactly("0: ");
  }

  @Test
  void linesAreNumberedAsInTheFile() {
    assertThat(lines("{'a':1,'b':[{'c':1}]}\r\n\r\n{'a':2}\r\n"))
        .containsExactly("0: a|b", "1: 1|[{\"c\":1}]", "3: 2");
  }

  @Test
  void malformedLineIsARowOfItsOwnAndAddsNoColumn() {
    for (String bad : List.of("{'x':1,", "{'x':1} {'x':2}", "oops", "[1]", "{'x':{'y':1}")) {
      for (int place = 0; place < 3; place++) {
        String text = "{'a':1}\n".repeat(place) + bad + "\n" + "{'a':1}\n".repeat(2 - place);
        List<Row> rows = read(text).rows();

        assertThat(lines(text)).as(text).hasSize(4).startsWith("0: a");
        assertThat(rows.get(place + 1).text(0)).isEqualTo(bad.replace('\'', '"'));
        assertThat(rows.get(place + 1).fault()).contains("one JSON object to a line");
        assertThat(rows).filteredOn(row -> row.fault() != null).hasSize(1);
      }
    }
  }

  @Test
  void recordsThatWouldLoseAValueAreMalformed() {
    assertThat(lines("[{'a':1,'a':2},7]"))
        .anyMatch(line -> line.contains("two values for \"a\""))
        .anyMatch(line -> line.startsWith("2: 7 ! The record is not a JSON object"));
  }

  @Test
  void longNumbersKeepTheirDigits() {
    Row row =
        read("[{'a':9007199254740993,'b':123456789012345678901234.5,'c':0.30000000000000004,'d':NaN}]")
            .rows()
            .get(1);

    assertThat(row.type(0)).isEqualTo(CellType.NUMBER);
    assertThat(row.exactNumber(0)).isEqualTo("9007199254740993");
    assertThat(row.exactNumber(1)).isEqualTo("123456789012345678901234.5");
    assertThat(row.exactNumber(2)).isNull();
    assertThat(row.text(3)).isEqualTo("#N/A");
  }

  @Test
  void brokenDocumentFailsWithItsLine() {
    assertThat(Reading.refusal("[\n{\"a\":1},\n{\"a\":2},\n{\"a\""))
        .contains("not valid JSON at line 4");
    assertThat(Reading.refusal("[\n{\"a\":1},\n{\"a\":2}\n")).contains("not valid JSON");
    assertThat(Reading.refusal("[\n{\"a\":1}\n{\"a\":2}\n]")).contains("not valid JSON at line 3");
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(Reading.refusal("{\"a\":".repeat(100))).contains("64 levels of JSON nesting");
  }

  @Test
  void titleInBracketsIsNotJson() {
    assertThat(lines("[Report]\na,b\n")).containsExactly("1: [Report]", "2: a|b");
  }

  private static Reading read(String json) {
    return Reading.of(json.replace('\'', '"'));
  }

  private static List<String> lines(String json) {
    return read(json).lines();
  }
}
