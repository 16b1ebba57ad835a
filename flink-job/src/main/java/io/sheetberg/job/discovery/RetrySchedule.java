package io.sheetberg.job.discovery;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When to try again the files that the platform has kept out: once at each start, and then after
 * pauses that double from ten listings to an hour.
 */
final class RetrySchedule {
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
  private static final int LISTINGS_IN_FIRST_PAUSE = 10;

  private final Duration firstPause;
  private final InstantSource clock;
  private final Map<String, Next> next = new HashMap<>();

  private record Next(Instant at, Duration pause) {}

  /**
   * A schedule for one run of a job.
   *
   * @param interval the time between listings; null for a job that ends, which tries each file once
   */
  RetrySchedule(@Nullable Duration interval, InstantSource clock) {
    this.firstPause =
        interval == null
            ? Duration.ofDays(365)
            : Comparators.min(interval.multipliedBy(LISTINGS_IN_FIRST_PAUSE), LONGEST_PAUSE);
    this.clock = clock;
  }

  boolean isDue(String path) {
    Next known = next.get(path);
    return known == null || !clock.instant().isBefore(known.at());
  }

  /** Notes that a file has been handed to a worker. */
  void tried(String path) {
    Next known = next.get(path);
    Duration pause =
        known == null ? firstPause : Comparators.min(known.pause().multipliedBy(2), LONGEST_PAUSE);
    next.put(path, new Next(clock.instant().plus(pause), pause));
  }

  /** Forgets a file that has been decided for good. */
  void settled(String path) {
    next.remove(path);
  }
}
