package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The sheets of {@code sample-sheets.txt}, which says how to add one. */
class SampleSheetsTest {
  @TestFactory
  Stream<DynamicTest> giveEachRowItsRole() throws IOException {
    String samples =
        Resources.toString(
            Resources.getResource(getClass(), "sample-sheets.txt"), StandardCharsets.UTF_8);
    return Splitter.on("\n## ").splitToStream(samples).skip(1).map(SampleSheetsTest::test);
  }

  private static DynamicTest test(String sample) {
    List<String> parts = Splitter.on('\n').limit(3).splitToList(sample);
    return DynamicTest.dynamicTest(
        parts.get(0),
        () -> {
          for (TableLayout table : Found.assertRoles(parts.get(1), parts.get(2)).layout.tables()) {
            assertThat(table.totalChecks()).allMatch(TotalCheck::matches);
            assertThat(table.cautions()).isEmpty();
          }
        });
  }
}
