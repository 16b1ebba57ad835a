package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableLinksTest {
  private static final String CONFIG =
      """
      tables:
        vendors: {files: v, columns: {id: long, name: string, email: {sensitive: hash}}}
        bills:
          files: b
          columns: {vendor: {type: string, references: %s}}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      vendor.id                | did you mean "vendors"
      vendors.nam              | did you mean "name"
      vendors.id               | give them one type
      vendors.email            | that column is sensitive
      bills.vendor             | go round in a circle
      ingest_files.source_file | own tables
      """)
  void aReferenceThatCanNeverHoldIsAnErrorWithItsLine(String master, String message) {
    assertThatThrownBy(() -> ConfigLoader.parse(CONFIG.formatted(master), "a.yaml"))
        .hasMessageStartingWith("a.yaml:5: ")
        .hasMessageContaining(message);
  }
}
