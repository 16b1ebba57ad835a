package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JapaneseTextTest {
  @Test
  void readsShiftJisWithoutASetting() {
    String text = "都道府県,売上高\n東京都,120\nさいたま市,75\n";

    assertThat(Reading.of(text.getBytes(Charset.forName("Shift_JIS"))).lines())
        .contains("2: 東京都|120", "3: さいたま市|75");
  }

  @ParameterizedTest
  @CsvSource({
    "GBK,北京市海淀区中关村大街销售收入",
    "Big5,臺北市中正區重慶南路銷售收入",
    "EUC-KR,서울특별시종로구매출액합계",
    "EUC-JP,東京都千代田区の売上高合計",
    "IBM866,ИТОГО ПО СКЛАДУ ГОРОДА МОСКВА"
  })
  void takesNoOtherCodePageForIt(String encoding, String words) {
    byte[] bytes = ("a;b\n" + words + ";1,5\n").getBytes(Charset.forName(encoding));

    assertThat(Reading.refusal(bytes)).contains("not UTF-8", "`encoding`");
  }
}
