package io.sheetberg.job.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.result.Event;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveConfigTest {
  @TempDir private Path root;
  private Site site;
  private JobSpec job;

  @BeforeEach
  void open() {
    site = new Site(root);
    job = site.job(Duration.ofSeconds(1));
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void aTypeChangeIsReportedOnceAndTakenOnceTheTableIsRebuilt() {
    site.deliver("sales.csv", "item,amount\npen,1\n");
    LiveConfig live = new LiveConfig(job, site.warehouse(), job.configText());
    site.configure("tables: {sales: {files: '*', columns: {amount: {type: string}}}}");
    assertThat(live.refresh().map(Event::message))
        .hasValueSatisfying(
            message -> assertThat(message).contains("replay --table sales", "last good"));
    assertThat(live.refresh()).isEmpty();
    assertThat(live.config().contracts()).isEmpty();

    assertThat(site.run("replay", "--table", "sales").status()).isZero();
    assertThat(live.refresh()).isEmpty();
    assertThat(live.config().contracts()).containsKey("sales");
  }

  @Test
  void aChangeThatNeedsARestartSaysSo() {
    LiveConfig live = new LiveConfig(job, site.warehouse(), job.configText());
    site.configure("database: other");
    assertThat(live.refresh().orElseThrow().message()).contains("`database`", "Restart it.");
    assertThat(live.text()).isEqualTo(job.configText());
  }

  @Test
  void theJobsCopyHasOnlyGoodTextAndGoesBeforeAnOldSnapshots() throws IOException {
    Path copy = Files.writeString(root.resolve("copy"), job.configText());
    JobSpec keeping = job.withConfigCopy(copy.toString());
    LiveConfig live = new LiveConfig(keeping, site.warehouse(), job.configText());
    site.configure("locale: en-AU");
    assertThat(live.refresh()).isEmpty();
    site.configure("locale: [broken");
    assertThat(live.refresh().map(Event::kind)).contains("config_rejected");
    assertThat(new LiveConfig(keeping, site.warehouse(), job.configText()).text())
        .endsWith("en-AU");
  }
}
