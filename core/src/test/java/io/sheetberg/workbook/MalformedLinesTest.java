package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tables a slash ends a line. */
class MalformedLinesTest {
  private static final String HEADER = "id,item,qty,price/1,Tea,2,3.50/2,Milk,1,0.95/";
  private static final String END = "/8,Salt,4,1.20/9,Rice,3,2.75";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "3,Oil,2,1,450.00",
        "3,Oil, cold pressed,2,4.50",
        ",3,Oil,2,4.50",
        "3,2,4.50",
        "3,Oil,4.50",
        "3,4.50",
        "3;Oil;2;4.50",
        "3,Oil, raw,2,",
        "3,\"Oil,2,4.50",
        "3,\"Oil,2,\"a,b\",4.50"
      })
  void aLineThatDoesNotLineUpIsMalformed(String line) {
    assertThat(malformed(HEADER + line + END)).containsExactly(line);
    assertThat(malformed(HEADER + "3,Jam,1,2.00/".repeat(500) + line + END)).containsExactly(line);
    assertThat(malformed("Orders, May//" + HEADER + line)).containsExactly(line);
    assertThat(malformed((HEADER + line + END).replace("/", "//"))).containsExactly(line);
  }

  @Test
  void aRunOfMalformedLinesIsNoNewTable() {
    assertThat(malformed(HEADER + "3,Oil,2,1,450.00/".repeat(6) + END)).hasSize(6);
    assertThat(malformed("time,value/1,20,5/2,21,25/3,22/4,19,75")).hasSize(3);
    assertThat(malformed("name,street/Ann,High St, York/Bob,Low Rd, Hull/Cy,Mill Ln, Bath"))
        .hasSize(3);
  }

  @Test
  void aFigureThatIsMissingAmongLikeOnesCouldBeAnyOfThem() {
    assertThat(malformed("name,q1,q2,q3/Ann,10,21,33/Bob,14,35/Cy,17,22,31/Di,5,6,9"))
        .containsExactly("Bob,14,35");
    assertThat(malformed("item,in,out/Tea,,21/Milk,14/Oil,,31/Egg,3/Jam,,9")).isEmpty();
  }

  @Test
  void bothHalvesOfABrokenRecordAreMalformed() {
    assertThat(malformed(HEADER + "3,Olive/oil,2,4.50" + END))
        .containsExactly("3,Olive", "oil,2,4.50");
  }

  @Test
  void soAreAllPiecesOfOneAndTheRestOfALastField() {
    assertThat(malformed(HEADER + "3,Olive/oil/in tins,2,4.50" + END))
        .containsExactly("3,Olive", "oil", "in tins,2,4.50");
    assertThat(malformed("id,price,note/1,3.50,ok/2,0.95,left at/back door/3,1.20,ok"))
        .containsExactly("back door");
  }

  @Test
  void strayQuotesOnNeighbouringLinesDoNotJoinThem() {
    assertThat(malformed(HEADER + "3,\"Oil,2,4.50/4,Pipe 6\",1,9.00" + END))
        .containsExactly("3,\"Oil,2,4.50");
    assertThat(malformed(HEADER + "3,\",2,4.50/4,\",1,9.00" + END)).hasSize(2);
    assertThat(malformed(HEADER + "3,\"12,High St,Ely/Kent,UK\",1,9.00" + END)).isEmpty();
  }

  @Test
  void numbersCutAtTheirCommaAreNotTakenForRowNames() {
    assertThat(malformed("\"item\",\"price\"/\"Tea\",3,50/\"Milk\",0,95")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        HEADER + "3,Oil,2" + END,
        HEADER + "3,Oil/4,Jam,1/5,Egg" + END,
        HEADER + "3,Oil,2,4.50,,," + END,
        HEADER + "Dry goods" + END + "/Total,8.40/Source: till, back office, store 4, May, 2025",
        "id,item,price/1,Tea,3.50,/2,Milk,0.95,/3,Oil,4.50",
        "price;note/3,50;new/0,95/4,50;old",
        "id,item,price,/1,Tea,3.50/2,Milk,0.95/3,Oil,4.50",
        "Account,Main/Period,2025-01-01,2025-01-31/Currency,EUR//" + HEADER + END,
        "Account,Main/Opening,100.00/Closing,120.00/" + HEADER + END,
        "Sales,Europe/Region,2023,2024/North,12,15/South,9,11",
        HEADER + "/code,name,from,to,rate/A,Std,1,5,0.2/B,Low,6,9,0.05",
        HEADER + "code,name,from,to,rate/A,Std,1,5,0.2/B,Low,6,9,0.05",
        HEADER + "code,rate/A,0.2/B,0.05",
        "Staff,May/name,role,site/Ann,Cook,York/Bob,Porter,Hull",
        "name,role/Ann,Cook/Bob,Porter//site,city,owner/Mill,York,Ann/Quay,Hull,Bob"
      })
  void titlesNotesOtherTablesAndEmptyEndsAreFine(String text) {
    assertThat(malformed(text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          a, b, c/1, "x, y", 2/2, "z" , 3                      # 2: 1|x, y| 2
          "a","b"/"1","24\\", oak"/"2","a \\"b\\" c"         # 2: 1|24", oak
          "a","b"/"1","say \\"hi\\""/"2","c"                  # 2: 1|say "hi"
          a,b,c/1,x\\,y,2/2,z,3                                # 2: 1|x,y|2
          a,b,c/1,"C:\\temp\\",2/2,D:\\,3                    # 2: 1|C:\\temp\\|2
          a,b,c/"x,""1,5"",2"/"y,""2,5"",3"                     # 2: x|1,5|2
          "a;b"/"x;1"/"y;2"                                     # 2: x|1
          'a','b'/'x, y',1/'z',2                                # 2: x, y|1
          "h","w"/"1",171,68/"2",182,81                         # 1: Row name|h|w
          "mpg","cyl"/"Mazda",21,6/"Fiat",32.4,4                # 1: Row name|mpg|cyl
          "mpg";"kind"/"Mazda";21,5;"a"/"Fiat";32,4;"b"         # 1: Row name|mpg|kind
          "h" "w"/"1" 171 68/"2" 182 81                         # 2: 1|171|68
          Orders/"a;b"/"x;1"/"y;2"                              # 3: x|1
          a,b,c;;/"x,""1,5"",2";;/y,z,3;;                       # 2: x|1,5|2
          a,\tb/"x",\t"1,5"/y,\t"2,5"                          # 2: x|1,5
          a~b/x, y~1,5/z~2                                      # 2: x, y|1,5
          a,b/x~y,1/z~w,2                                       # 2: x~y|1
          a,b/x,1/\ufeff"a",b/y,2                               # 3: a|b
          a,b/--,---/x,1/y,2                                    # 2: --,---
          """)
  void dialectsAreReadAsTheirWritersMeantThem(String text, String line) {
    assertThat(Reading.of(text.replace('/', '\n')).lines()).contains(line);
    assertThat(malformed(text)).isEmpty();
  }

  private static List<String> malformed(String text) {
    return Reading.of(text.replace('/', '\n')).rows().stream()
        .filter(row -> row.fault() != null)
        .map(row -> row.text(0))
        .toList();
  }
}
