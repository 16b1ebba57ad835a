package io.sheetberg.job.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.load.Bundle;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What cannot be read, alerted or kept up is reported, and everything else loads. */
class UnreadableDeliveriesTest extends SiteTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void anUnreadableFolderAndNamesThatAreNotUtf8AreReported() throws IOException {
    site.drop("s_2025-01.csv", items("a,1"));
    for (String latin1 : List.of("caf%E9.csv", "caf%E8.csv")) {
      Files.writeString(Path.of(URI.create(site.landing().toUri() + latin1)), items("b,2"));
    }
    // Even root cannot look into a folder whose path is too long.
    String deep = ("d".repeat(200) + "/").repeat(11);
    Path inner = Files.createDirectories(folder.resolve("inner/" + deep));
    Path outer = Files.createDirectories(site.landing().resolve(deep));
    Path moved = Files.move(folder.resolve("inner"), outer.resolve("inner"));
    CommandResult outcome;
    try {
      outcome = site.run("ingest");
    } finally {
      Files.move(moved, folder.resolve("inner"));
    }

    assertThat(inner).exists();
    assertThat(site.rows("s", "item")).containsExactly("a");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.out()).contains("not valid UTF-8");
    assertThat(outcome.err()).contains("Cannot look into");
    assertThat(site.rows("ingest_events", "kind")).containsExactly("file_failed", "folder_ignored");
  }

  @Test
  void aFailedUpkeepIsRecordedAndFailsNoJob() {
    List<Bundle> bundles = new ArrayList<>();
    for (int year = 2000; year < 2016; year++) {
      site.drop("s_" + year + ".csv", items("a," + year));
      bundles.add(site.read("s_" + year + ".csv"));
    }
    site.commit(bundles.toArray(Bundle[]::new));
    site.warehouse()
        .discard(bundles.get(0).files().stream().filter(f -> f.table().equals("s")).toList());
    site.drop("s_2016.csv", items("a,2016"));

    CommandResult outcome = site.run("ingest");

    assertThat(site.statuses()).contains("s_2016.csv|loaded");
    assertThat(outcome.err())
        .contains("The upkeep of table s has failed")
        .doesNotContain("platform");
    assertThat(site.rows("ingest_events", "kind", "table_name")).containsExactly("upkeep_failed|s");
    assertThat(site.table("ingest_sheets").newScan().planFiles()).hasSize(1);
  }
}
