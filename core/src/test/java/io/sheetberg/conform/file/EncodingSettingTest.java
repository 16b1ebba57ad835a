package io.sheetberg.conform.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class EncodingSettingTest {
  private static final String CYRILLIC = "encoding: windows-1251\n";
  private static final String TEXT = "item;qty\nБумага;2\nПапка;3\n";

  @Test
  void anotherCodePageIsHeldUntilTheConfigurationNamesIt() {
    byte[] file = TEXT.getBytes(Charset.forName("windows-1251"));

    assertThat(Load.plain().file("data.csv", file).result().held()).contains("`encoding`");
    assertThat(Load.configured(CYRILLIC).file("data.csv", file).rows()).startsWith("Бумага|2");
  }

  @Test
  void theDefaultGivesWayToUnicodeToADeclarationAndToAContract() {
    String page =
        "<html><meta charset=windows-1250><table><tr><td>city<td>qty<tr><td>Łódź<td>2</table>";
    String contract = CYRILLIC + "tables: {t: {files: '**', encoding: KOI8-R}}";

    assertThat(load(CYRILLIC, TEXT, UTF_8).rows()).startsWith("Бумага|2");
    assertThat(load(CYRILLIC, TEXT, Charset.forName("UTF-16")).rows()).startsWith("Бумага|2");
    assertThat(load(CYRILLIC, "\ufeff" + TEXT, Charset.forName("UTF-32LE")).rows())
        .startsWith("Бумага|2");
    assertThat(load(CYRILLIC, page, Charset.forName("windows-1250")).rows())
        .containsExactly("Łódź|2");
    assertThat(load(contract, TEXT, Charset.forName("KOI8-R")).rows()).startsWith("Бумага|2");
  }

  private static Load load(String yaml, String text, Charset charset) {
    return Load.configured(yaml).file("data.csv", text.getBytes(charset));
  }
}
