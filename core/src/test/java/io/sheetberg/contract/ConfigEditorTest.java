package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigEditorTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# mine 😀",
        "locale: en-AU # mine",
        "---\nlocale: en-AU\n...\n",
        "tables:\n",
        "tables: {} # mine\nlocale: en-AU\n",
        "tables:\n# mine\nlocale: en-AU\n",
        "# 😀\ntables:\n    old:\n        files: old/* # mine\n\n# mine\nlocale: en-AU",
        "tables:\r\n  old: {files: old/*} # mine\r\n",
        "\uFEFFtables:\n  old: {files: old/*}\nlocale: en-AU\n",
        "tables: {old: {files: old/*}} # mine",
        "{\"locale\": \"en-AU\"}",
        "{tables: {}, locale: en-AU}"
      })
  void addsAContractAndKeepsTheRest(String yaml) {
    String edited =
        ConfigEditor.withContracts(yaml, "\n  # drafted\n  added:\n    files: \"added/**\"\n");

    Config before = ConfigLoader.parse(yaml, "before");
    Config after = ConfigLoader.parse(edited, "after");
    assertThat(after.contractsFor("added/a.csv"))
        .extracting(Contract::table)
        .containsExactly("added");
    assertThat(after.contracts().keySet()).containsAll(before.contracts().keySet());
    assertThat(after.locale()).isEqualTo(before.locale());
    assertThat(edited.lines().filter(line -> line.contains("# mine")))
        .hasSameSizeAs(yaml.lines().filter(line -> line.contains("# mine")).toList());
  }
}
