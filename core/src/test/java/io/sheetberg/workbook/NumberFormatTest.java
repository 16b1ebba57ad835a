package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DateUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          General                   | NUMBER   | -1 | false | 0
          @                         | NUMBER   | -1 | false | 0
          0                         | NUMBER   | 0  | false | 0
          000000                    | NUMBER   | 0  | false | 6
          00000\\-0000              | NUMBER   | 0  | false | 9
          _(* #,##0.00_);[Red](0)   | NUMBER   | 2  | false | 0
          0.0%                      | NUMBER   | 3  | true  | 0
          0.0"%"                    | NUMBER   | 1  | false | 0
          0.0,,"m"                  | NUMBER   | -1 | false | 0
          0.00E+00                  | NUMBER   | -1 | false | 0
          0 ?/?                     | NUMBER   | -1 | false | 0
          0 "days"                  | NUMBER   | 0  | false | 0
          USD 0.00                  | NUMBER   | 2  | false | 0
          Rs.0.00                   | NUMBER   | 2  | false | 0
          [$-409]d\\-mmm\\-yy;@     | DATE     | -1 | false | 0
          mmmm                      | DATE     | -1 | false | 0
          [$-411]ggge"年"m"月"d"日" | DATE     | -1 | false | 0
          DD/MM/YYYY HH:MM          | DATETIME | -1 | false | 0
          h:mm AM/PM                | TIME     | -1 | false | 0
          mm:ss.000                 | TIME     | -1 | false | 0
          [h]:mm                    | DURATION | -1 | false | 0
          [Magenta]0.0              | NUMBER   | 1  | false | 0
          """)
  void classifies(String code, CellType type, int decimals, boolean percent, int padding) {
    assertThat(withoutMarks(code)).isEqualTo(new NumberFormat(type, decimals, percent, padding));
  }

  @Test
  void builtInIdsAgreeWithPoisCodesForThem() {
    String[] codes = BuiltinFormats.getAll();
    for (int id = 0; id < codes.length; id++) {
      if (!codes[id].startsWith("reserved")) {
        assertThat(NumberFormat.builtIn(id)).as(codes[id]).isEqualTo(withoutMarks(codes[id]));
      }
    }
  }

  @Test
  void findsTheDatesThatPoiFinds() {
    List<String> starts = List.of("", "[$-409]", "[Red]", "[$-F800]");
    List<String> dates = List.of("d", "dd", "mm", "mmm", "yy", "YYYY", "h", "hh:mm", "ss");
    List<String> numbers = List.of("0", "#,##0", "0.00", "0%", "00");
    List<String> joints = List.of("/", "\\-", ".", " ", ", ");
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      List<String> parts = random.nextBoolean() ? dates : numbers;
      StringBuilder code = new StringBuilder(pick(random, starts)).append(pick(random, parts));
      for (int more = random.nextInt(3); more > 0; more--) {
        code.append(pick(random, joints)).append(pick(random, parts));
      }
      String format = code + (random.nextBoolean() ? ";@" : "");
      assertThat(NumberFormat.parse(format).type() != CellType.NUMBER)
          .as(format)
          .isEqualTo(DateUtil.isADateFormat(164, format));
    }
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A built-in id shows the reader's own currency, whichever sign POI spells it with. */
  private static NumberFormat withoutMarks(String code) {
    NumberFormat format = NumberFormat.parse(code);
    return new NumberFormat(
        format.type(), format.decimals(), format.percent(), format.zeroPadding());
  }
}
