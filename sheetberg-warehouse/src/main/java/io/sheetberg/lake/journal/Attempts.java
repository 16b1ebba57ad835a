package io.sheetberg.lake.journal;

import io.sheetberg.aws.AccessDenied;
import io.sheetberg.support.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.iceberg.util.Tasks;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries work on one table until it succeeds, or until trying again cannot help. */
final class Attempts {
  private static final Logger LOG = LoggerFactory.getLogger(Attempts.class);
  private static final int RETRIES = 6;

  private Attempts() {}

  /**
   * Runs the work, which must load the table afresh each time. A refusal counts only if it is
   * repeated: the first may come from a state of the table that another job has just left behind.
   *
   * @throws RefusedChange if the work can never succeed
   */
  static <T> T run(String table, Supplier<T> work) {
    List<T> result = new ArrayList<>();
    AtomicInteger refusals = new AtomicInteger();
    Tasks.foreach(table)
        .retry(RETRIES)
        .exponentialBackoff(50, 5_000, Duration.ofMinutes(30).toMillis(), 2)
        .shouldRetryTest(
            e -> {
              LOG.info("A commit to {} did not go through", table, e);
              return !(e instanceof SetupException)
                  && !AccessDenied.caused(e)
                  && !Thread.currentThread().isInterrupted()
                  && !(e instanceof RefusedChange && refusals.incrementAndGet() > 1);
            })
        .run(
            same -> {
              try {
                result.add(work.get());
              } catch (RuntimeException e) {
                throw RefusedChange.classify(table, e);
              }
            });
    return result.get(0);
  }
}
