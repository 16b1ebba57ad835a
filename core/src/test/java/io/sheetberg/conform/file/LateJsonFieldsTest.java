package io.sheetberg.conform.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON is read once on the guess that its first records have every field, and else again. */
class LateJsonFieldsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          {"a":1};           {"a":2};              2;       1
          {"a":1};           {"a":2,"b":"late"};   2|late;  2
          {"a":{"x":1}};     {"a":{"x":2,"y":3}};  2|3;     2
          {"a":{"x":1}};     {"a":"late"};         late|;   2
          {"a":1,"b":null};  {"a":2,"b":{"x":3}};  2|3;     2
          """)
  void aLateFieldLosesNothing(String usual, String last, String lastRecord, int passes) {
    for (String text :
        List.of(
            (usual + "\n").repeat(3_000) + last, "[" + (usual + ",").repeat(3_000) + last + "]")) {
      Load load = Load.plain().file("data.json", text.getBytes(UTF_8));

      List<String> records = Iterables.getOnlyElement(load.tables.values());
      assertThat(records).hasSize(3_001).last().asString().startsWith(lastRecord);
      assertThat(load.opened).hasValue(passes);
    }
  }
}
