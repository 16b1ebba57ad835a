package io.sheetberg.landing;

import io.sheetberg.conform.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.lake.SetupException;
import java.util.Optional;

/** The last good configuration. A changed file takes its place; a broken one is reported once. */
final class LiveConfig {
  private final JobSpec job;
  private String text;
  private Config config;
  private String lastProblem = "";

  LiveConfig(JobSpec job, String lastGoodText) {
    this.job = job;
    this.text = lastGoodText;
    this.config = Settings.parse(lastGoodText, job.configLocation());
  }

  String text() {
    return text;
  }

  Config config() {
    return config;
  }

  /** Reads the file again, and returns the event if it has newly become unusable. */
  Optional<Event> refresh() {
    String location = job.configLocation();
    if (location == null) {
      return Optional.empty();
    }
    String problem = "";
    try {
      String now = Settings.read(location);
      if (now.isBlank() && !text.isBlank()) {
        // An editor empties a file before it writes it.
        problem = location + " is empty.";
      } else if (!now.equals(text)) {
        config = Settings.parse(now, location);
        text = now;
      }
    } catch (ConfigException | SetupException e) {
      problem = String.valueOf(e.getMessage());
    }
    boolean isNews = !problem.isEmpty() && !problem.equals(lastProblem);
    lastProblem = problem;
    return isNews
        ? Optional.of(
            new Event(
                "config_rejected", null, null, problem + " The last good configuration stays."))
        : Optional.empty();
  }
}
