package io.sheetberg.job.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.coordinator.schema.TypeChanges;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.support.SetupException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The last good configuration. A changed file takes its place. One that is broken, or that the job
 * cannot follow as it runs, is reported once and then tried again at each refresh.
 */
final class LiveConfig {
  private static final long S3_PAUSE_MILLIS = 5_000;

  private final JobSpec job;
  private final Warehouse warehouse;
  private String text;
  private Config config;
  private String lastProblem = "";
  private long nextRefresh;

  /**
   * @param restoredText from Flink's state, which an old snapshot makes older than the job's copy
   */
  LiveConfig(JobSpec job, Warehouse warehouse, String restoredText) {
    this.job = job;
    this.warehouse = warehouse;
    this.text = job.configCopy() == null ? restoredText : Settings.read(job.configCopy());
    this.config = Settings.parse(text, job.configLocation());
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
    if (location == null || System.currentTimeMillis() < nextRefresh) {
      return Optional.empty();
    }
    nextRefresh = Locations.isS3(location) ? System.currentTimeMillis() + S3_PAUSE_MILLIS : 0;
    String problem = "";
    try {
      String now = Settings.read(location);
      if (!now.equals(text)) {
        adopt(now, location);
      }
    } catch (ConfigException | SetupException e) {
      problem = String.valueOf(e.getMessage());
    }
    boolean isNewProblem = !problem.isEmpty() && !problem.equals(lastProblem);
    lastProblem = problem;
    return isNewProblem
        ? Optional.of(
            CautionKind.CONFIG_REJECTED.event(
                null, null, problem + " The last good configuration stays."))
        : Optional.empty();
  }

  private void adopt(String changedText, String location) {
    if (changedText.isBlank() && !text.isBlank()) {
      // An editor empties a file before it writes it.
      throw new SetupException(location + " is empty.");
    }
    Config changed = Settings.parse(changedText, location);
    if (!startupSettings(changed)
        .equals(startupSettings(Settings.parse(job.configText(), location)))) {
      throw new SetupException(
          location
              + " changes `landing`, `warehouse`, `catalog`, `database` or `alerts`, which a job reads only when it starts. Restart it.");
    }
    TypeChanges.refuse(warehouse, changed);
    if (job.configCopy() != null) {
      Locations.write(job.configCopy(), changedText.getBytes(UTF_8));
    }
    config = changed;
    text = changedText;
  }

  private static List<?> startupSettings(Config of) {
    return Arrays.asList(of.landing(), of.warehouse(), of.catalog(), of.database(), of.alerts());
  }
}
