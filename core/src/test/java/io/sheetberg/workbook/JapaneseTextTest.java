package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class JapaneseTextTest {
  @Test
  void readsShiftJisWithoutASetting() {
    String text = "都道府県,売上高\n東京都,120\nさいたま市,75\n";

    assertThat(Reading.of(text.getBytes(Charset.forName("Shift_JIS"))).lines())
        .contains("2: 東京都|120", "3: さいたま市|75");
  }
}
