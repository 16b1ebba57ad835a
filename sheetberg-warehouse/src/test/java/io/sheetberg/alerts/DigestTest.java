package io.sheetberg.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DigestTest {
  private final Digest digest = new Digest();

  @Test
  void eventsAreGroupedWithTheGravestFirst() {
    digest.add("column_added", "loans", "branch", "b.xlsx");
    digest.add("file_replaced", null, null, "b.xlsx");
    for (int file = 1; file <= 7; file++) {
      digest.add("file_held", null, null, file + "\nx.csv");
    }
    assertThat(digest.subject("finance"))
        .isEqualTo("Sheetberg finance: 7 file_held, 1 column_added");
    assertThat(digest.message("QUERY"))
        .isEqualTo(
            """
            7 file_held, 1 column_added

            file_held: 7
              1?x.csv
              2?x.csv
              3?x.csv
              4?x.csv
              5?x.csv
              and others
            column_added in loans.branch: 1
              b.xlsx

            `sheetberg status` shows each fix. The reasons are in:
            QUERY
            """);
  }

  @Test
  void theLargestDigestFitsSns() {
    for (int event = 0; event < 20_000; event++) {
      digest.add(
          "column_added", "t".repeat(255), "c".repeat(250) + event % 999, "é".repeat(509) + event);
    }
    assertThat(digest.subject("d".repeat(252))).hasSizeLessThan(100);
    assertThat(digest.message("QUERY").getBytes(UTF_8).length).isLessThan(262_144);
    assertThat(digest.message("QUERY")).startsWith("20000 column_added").contains("and 969 more");
  }
}
