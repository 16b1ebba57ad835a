package io.sheetberg.job.sink;

import static io.sheetberg.job.sink.Results.small;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.job.source.Assignment;
import io.sheetberg.job.source.ReadResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class CommitQueueTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  private final CommitQueue queue = new CommitQueue();

  @Test
  void oneCommitHasOneConfiguration() throws InterruptedException {
    ReadResult changed = Results.of(small(2).ticket(), "locale: de-DE", Assignment.Sequel.NONE);
    queue.add(small(0));
    queue.add(small(1));
    queue.add(changed);

    assertThat(queue.take(LONG, LONG)).containsExactly(small(0), small(1));
    assertThat(queue.take(LONG, LONG)).containsExactly(changed);
    assertThat(queue.take(Duration.ZERO, LONG)).isEmpty();
  }

  @Test
  void aCommitWaitsForTheRestOfABacklog() throws Exception {
    ReadResult first = Results.of(small(0).ticket(), "", Assignment.Sequel.BACKLOG);
    queue.add(first);
    FutureTask<List<ReadResult>> taken = new FutureTask<>(() -> queue.take(LONG, LONG));
    new Thread(taken).start();
    queue.add(small(1));

    assertThat(taken.get()).containsExactly(first, small(1));
  }

  @Test
  void addingNeverWaitsAndOneCommitHasALimit() throws InterruptedException {
    for (int number = 0; number < 1_000; number++) {
      queue.add(small(number));
    }

    assertThat(queue.take(LONG, LONG)).hasSize(CommitQueue.MOST_TOGETHER);
  }

  @Test
  void whatWasAddedBeforeTheEndIsStillTaken() throws InterruptedException {
    ReadResult last = Results.of(small(0).ticket(), "", Assignment.Sequel.BACKLOG);
    queue.add(last);
    queue.add(Results.of(small(1).ticket(), "", Assignment.Sequel.END));

    assertThat(queue.isExhausted()).isFalse();
    assertThat(queue.take(LONG, LONG)).containsExactly(last);
    assertThat(queue.isExhausted()).isTrue();
  }
}
