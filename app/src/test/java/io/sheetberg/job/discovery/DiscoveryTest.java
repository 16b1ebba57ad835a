package io.sheetberg.job.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sheetberg.load.Bundle;
import io.sheetberg.load.FileTask;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is found between listings. */
class DiscoveryTest {
  private Site site;
  private Discovery discovery;
  private String area;

  @BeforeEach
  void open(@TempDir Path root) {
    site = new Site(root);
    JobSpec job = site.job(Duration.ofMinutes(5));
    area = job.areas().get(0).location();
    discovery = new Discovery(job, job.configText());
  }

  @AfterEach
  void close() {
    discovery.close();
    site.close();
  }

  @Test
  void onlyHintedDeliveriesAreFoundAndEachOnce() {
    List.of("a.csv", "b.csv", "~$a.csv").forEach(path -> site.drop(path, "item,amount\npen,1\n"));
    Set<String> hints = Set.of(area + "/a.csv", area + "/~$a.csv", area + "/gone.csv", "/b.csv");
    assertThat(due(hints)).extracting(FileTask::path).containsExactly("a.csv");
    assertThat(discovery.lookAt(hints).due()).isEmpty();
  }

  @Test
  void aVersionThatArrivesDuringAFlightFollowsIt() {
    site.drop("a.csv", "item,amount\npen,1\n");
    due(Set.of(area + "/a.csv"));
    Bundle first = site.read("a.csv");
    site.drop("a.csv", "item,amount\npen,22\n");
    assertThat(discovery.lookAt(Set.of(area + "/a.csv")).waiting()).containsExactly("a.csv");
    site.commit(first);
    assertThat(due(Set.of())).extracting(task -> task.file().size()).containsExactly(19L);
  }

  @Test
  void aFileThatIsHeldUnderAConfigurationSinceChangedIsDueAgain() {
    site.configure("tables: {s: {files: '*', columns: {id: {type: long, required: true}}}}");
    site.drop("a.csv", "item,amount\npen,1\n");
    site.commit(site.read(due(Set.of(area + "/a.csv"))));
    assertThat(site.statuses()).containsExactly("a.csv|held");
    site.configure("");
    assertThat(due(Set.of())).extracting(FileTask::path).containsExactly("a.csv");
  }

  /** Gives hints once, and waits until something has settled. */
  private List<FileTask> due(Set<String> hints) {
    List<FileTask> due = new ArrayList<>(discovery.lookAt(hints).due());
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !due.isEmpty() || due.addAll(discovery.lookAt(Set.of()).due()));
    return due;
  }
}
