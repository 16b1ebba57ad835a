package io.sheetberg.coordinator;

import com.google.common.collect.Lists;
import io.sheetberg.load.Loader;
import io.sheetberg.testing.FeedSender;
import io.sheetberg.testing.SiteTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Monthly, cumulative, overlapping and snapshot feeds, delivered in any order with moves, copies,
 * corrections and retractions. {@code -Dsteps=200 -Dseed=7} makes a long run.
 */
class FeedPropertyTest extends SiteTest {
  @Test
  void eachTableEqualsItsModelAfterEveryStep() {
    Random random = new Random(Long.getLong("seed", 1));
    List<FeedSender> senders =
        Arrays.stream(FeedSender.Kind.values())
            .map(kind -> new FeedSender(site, random, kind))
            .toList();
    try (Loader loader = new Loader(site.warehouse());
        Coordinator coordinator = new Coordinator(site.warehouse(), loader)) {
      for (int step = 0; step < Integer.getInteger("steps", 12); step++) {
        List<String> written = new ArrayList<>();
        for (FeedSender sender : senders) {
          written.addAll(sender.act(path -> coordinator.retract(site.settings().config(), path)));
        }
        for (List<String> some : Lists.partition(written, 3 + random.nextInt(8))) {
          coordinator.load(
              site.settings().config(), List.of(site.read(some.toArray(String[]::new))), List.of());
        }
        senders.forEach(FeedSender::assertTableMatches);
      }
    }
  }
}
