package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Keeps docs/sheetberg.schema.json in step with the loader. */
class SchemaTest {
  private static final String JSON = Manual.page("sheetberg.schema.json").text();
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(JSON, InputFormat.JSON);

  @Test
  void hasTheLoadersKeys() {
    assertKeys(ConfigLoader.KEYS, "properties");
    assertKeys(AlertsLoader.KEYS, "properties", "alerts", "properties");
    assertKeys(ConfigLoader.LANDING_KEYS, "definitions", "area", "properties");
    assertKeys(ContractLoader.KEYS, "definitions", "contract", "properties");
    assertKeys(ContractLoader.SPLIT_KEYS, "definitions", "split", "properties");
    assertKeys(ContractLoader.UNPIVOT_KEYS, "definitions", "unpivot", "properties");
    assertKeys(FeedRulesLoader.EXPECT_KEYS, "definitions", "expect", "properties");
    assertKeys(ColumnLoader.KEYS, "definitions", "column", "properties");
  }

  @Test
  void hasTheLoadersChoices() {
    assertThat(at("properties", "unmatched", "enum")).isEqualTo(names(Config.Unmatched.values()));
    Map.of(
            "mode", names(Contract.Mode.values()),
            "revisions", names(Contract.Revisions.values()),
            "new_columns", names(Contract.NewColumns.values()))
        .forEach(
            (key, names) ->
                assertThat(at("definitions", "contract", "properties", key, "enum"))
                    .isEqualTo(names));
  }

  @Test
  void takesTheSoundExamplesOfTheReferenceAndNoOthers() {
    for (Manual section : Manual.contractReference().sections()) {
      for (String yaml : section.blocks("yaml")) {
        assertThat(SCHEMA.validate(yaml, InputFormat.YAML).isEmpty())
            .as("%s: %s", section.title(), SCHEMA.validate(yaml, InputFormat.YAML))
            .isEqualTo(section.blocks("text").isEmpty());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "catalog: hive",
        "landing: {name: eu}",
        "tables: {t: {raw: true}}",
        "tables: {t_raw: {files: a}}",
        "tables: {t: {files: a, mode: overwrite_partitions}}",
        "tables: {t: {files: a, mode: upsert}}",
        "tables: {t: {files: a, key: a, history: true}}",
        "tables: {t: {files: a, mode: overwrite, history: true}}",
        "tables: {t: {files: a, expect: {within: 10d}}}",
        "tables: {t: {files: a, expect: {every: month, within: 10}}}",
        "tables: {t: {files: a, expect: {every: month, except: West}}}",
        "tables: {t: {files: a, columns: {a: {references: vendors}}}}",
        "alerts: {}",
        "alerts: {webhook_env: 'https://chat.example/hook'}",
        "tables: {t: {files: a, max_invalid: 50}}",
        "tables: {t: {files: a, columns: {a: int}}}",
        "tables: {t: {files: a, columns: {source_row: long}}}"
      })
  void refusesWhatTheLoaderRefuses(String yaml) {
    assertThatThrownBy(() -> ConfigLoader.parse(yaml, "a.yaml"))
        .hasMessageStartingWith("a.yaml:1: ");
    assertThat(SCHEMA.validate(yaml, InputFormat.YAML)).isNotEmpty();
  }

  private static void assertKeys(List<String> keys, String... path) {
    assertThat(List.copyOf(((Map<?, ?>) at(path)).keySet())).isEqualTo(keys);
  }

  private static Object at(String... path) {
    Object node = new Load(LoadSettings.builder().build()).loadFromString(JSON);
    for (String key : path) {
      node = ((Map<?, ?>) node).get(key);
    }
    return node;
  }

  private static List<String> names(Enum<?>[] constants) {
    return Arrays.stream(constants).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
  }
}
