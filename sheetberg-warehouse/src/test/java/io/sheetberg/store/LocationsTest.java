package io.sheetberg.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationsTest {
  @ParameterizedTest
  @CsvSource({
    "s3://lake/job/sheetberg.yaml, inbox/, s3://lake/job/inbox",
    "s3://lake/job/sheetberg.yaml, ../tables, s3://lake/tables",
    "s3://lake/sheetberg.yaml, ., s3://lake",
    "s3://lake/sheetberg.yaml, s3a://other/inbox/, s3://other/inbox",
    "/etc/sheetberg.yaml, s3://other/, s3://other"
  })
  void aLocationInAFileIsRelativeToIt(String file, String written, String meant) {
    assertThat(Locations.beside(file, written)).isEqualTo(meant);
  }
}
