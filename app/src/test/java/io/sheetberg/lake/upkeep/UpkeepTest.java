package io.sheetberg.lake.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.sheetberg.load.Bundle;
import io.sheetberg.testing.Faults.Point;
import io.sheetberg.testing.SiteTest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UpkeepTest extends SiteTest {
  @Test
  void smallFilesAreMergedAndCanStillBeCorrected() {
    site.commit(
        IntStream.range(2000, 2020)
            .mapToObj(
                year -> {
                  site.drop("s_" + year + ".csv", items("a," + year));
                  return site.read("s_" + year + ".csv");
                })
            .toArray(Bundle[]::new));
    Upkeep upkeep = upkeepIn(Duration.ZERO);

    upkeep.afterCommits(List.of("s"));
    upkeep.whenIdle();

    assertThat(site.table("s").newScan().planFiles()).hasSize(1);
    site.deliver("s_2005.csv", items("b,1"));
    assertThat(site.rows("s", "item")).hasSize(20).containsOnlyOnce("b");
  }

  @Test
  void oldSnapshotsAndOrphansGoAndThenNothingIsCommitted() {
    site.deliver("s_2025.csv", items("a,1"));
    site.deliver("s_2025.csv", items("a,2"));
    site.drop("s_2026.csv", items("never committed,3"));
    assertThat(site.read("s_2026.csv").files()).isNotEmpty();
    upkeepIn(Duration.ZERO).whenIdle();
    upkeepIn(Duration.ofDays(2)).whenIdle();
    assertThat(dataFiles()).isEqualTo(3);

    upkeepIn(Duration.ofDays(6)).whenIdle();

    assertThat(dataFiles()).isEqualTo(1);
    assertThat(site.table("s").snapshots()).hasSize(1);
    assertThat(site.rows("s", "amount")).containsExactly("2.0");
    once(
        Point.BEFORE_COMMIT,
        "s",
        () -> {
          throw new AssertionError("An idle job has committed");
        });
    upkeepIn(Duration.ofDays(12)).whenIdle();
  }

  @Test
  void theFilesOfAnUnfinishedCommitAreNoOrphansHoweverOld() {
    site.deliver("s_2025.csv", items("a,1"));
    upkeepIn(Duration.ZERO).whenIdle();
    once(
        Point.BEFORE_COMMIT,
        "s",
        () -> {
          throw new OutOfMemoryError("dies");
        });
    assertThatThrownBy(() -> site.deliver("s_2026.csv", items("b,2"))).hasMessage("dies");

    upkeepIn(Duration.ofDays(30)).whenIdle();
    site.commit();

    assertThat(site.rows("s", "item")).containsExactly("a", "b");
  }

  @Test
  void aBundleThatIsOldEnoughToHaveLostItsFilesIsReadAgain() {
    site.drop("s_2025.csv", items("a,1"));
    Bundle bundle = site.read("s_2025.csv");
    site.warehouse().discard(bundle.files());

    site.commit(
        new Bundle(
            bundle.readings(), bundle.files(), bundle.startedAt() - Duration.ofDays(2).toMillis()));

    assertThat(site.rows("s", "item")).containsExactly("a");
  }

  @Test
  void aTablesOwnRetentionIsHonoured() {
    for (int amount = 1; amount <= 4; amount++) {
      site.deliver("s_2025.csv", items("a," + amount));
    }
    site.table("s").updateProperties().set("gc.enabled", "false").commit();
    assertThat(snapshotsIn(Duration.ofDays(99))).isEqualTo(4);
    assertThat(dataFiles()).isEqualTo(4);

    site.table("s")
        .updateProperties()
        .remove("gc.enabled")
        .set("history.expire.max-snapshot-age-ms", Long.toString(Duration.ofDays(30).toMillis()))
        .set("history.expire.min-snapshots-to-keep", "2")
        .commit();
    assertThat(snapshotsIn(Duration.ofDays(29))).isEqualTo(4);
    assertThat(snapshotsIn(Duration.ofDays(31))).isEqualTo(2);
  }

  private int snapshotsIn(Duration time) {
    long now = Instant.now().plus(time).toEpochMilli();
    assertThat(new TableUpkeep("s", true, now).run(site.warehouse())).isEmpty();
    return Iterables.size(site.table("s").snapshots());
  }

  private Upkeep upkeepIn(Duration time) {
    return new Upkeep(
        site.warehouse(),
        Clock.offset(Clock.systemUTC(), time),
        table -> assertThat(table.run(site.warehouse())).isEmpty());
  }

  private int dataFiles() {
    return site.warehouse().store().list("tables/s/data/").size();
  }
}
