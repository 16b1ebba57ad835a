package io.sheetberg.job.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetryScheduleTest {
  private Instant now = Instant.EPOCH;

  @Test
  void pausesDoubleUpToAnHour() {
    RetrySchedule schedule = new RetrySchedule(Duration.ofMinutes(1), () -> now);
    List<Integer> minutes = new ArrayList<>();
    for (int minute = 0; minute < 200; minute++) {
      now = Instant.EPOCH.plus(Duration.ofMinutes(minute));
      if (schedule.isDue("a.csv")) {
        schedule.tried("a.csv");
        minutes.add(minute);
      }
    }

    assertThat(minutes).containsExactly(0, 10, 30, 70, 130, 190);
  }

  @Test
  void aJobThatEndsTriesAFileOnce() {
    RetrySchedule schedule = new RetrySchedule(null, () -> now);
    assertThat(schedule.isDue("a.csv")).isTrue();
    schedule.tried("a.csv");
    now = now.plus(Duration.ofDays(1));

    assertThat(schedule.isDue("a.csv")).isFalse();
  }
}
