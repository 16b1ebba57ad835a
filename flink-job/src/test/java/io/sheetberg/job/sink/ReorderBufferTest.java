package io.sheetberg.job.sink;

import static io.sheetberg.job.sink.Results.large;
import static io.sheetberg.job.sink.Results.small;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.Ticket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReorderBufferTest {
  private final ReorderBuffer buffer = new ReorderBuffer();

  @Test
  void keepsAResultUntilThoseBeforeItHaveCome() {
    assertThat(buffer.offer(small(1))).isEmpty();
    assertThat(buffer.offer(small(0))).containsExactly(small(0), small(1));
  }

  @Test
  void aLargeFileWaitsForEarlierSmallOnesButNoSmallOneWaitsForALargeOne() {
    assertThat(buffer.offer(large(0, 1))).isEmpty();
    assertThat(buffer.offer(small(0))).containsExactly(small(0), large(0, 1));
    assertThat(buffer.offer(large(2, 1))).isEmpty();
    assertThat(buffer.offer(small(1))).containsExactly(small(1));
  }

  @Test
  void anyOrderOfArrivalGivesEachLaneInTicketOrder() {
    for (int seed = 0; seed < 200; seed++) {
      List<ReadResult> results = new ArrayList<>();
      for (int number = 0; number < 8; number++) {
        results.add(small(number));
        results.add(large(number, number));
      }
      Collections.shuffle(results, new Random(seed));
      ReorderBuffer fresh = new ReorderBuffer();
      long[] passed = new long[2];
      for (ReadResult result : results) {
        for (ReadResult due : fresh.offer(result)) {
          Ticket ticket = due.ticket();
          assertThat(ticket.afterSmall()).isLessThanOrEqualTo(passed[0]);
          assertThat(ticket.number()).isEqualTo(passed[ticket.lane().ordinal()]++);
        }
      }
      assertThat(passed).containsOnly(8);
    }
  }
}
