package io.sheetberg.job.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.kinesisanalytics.runtime.KinesisAnalyticsRuntime;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.support.SetupException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The entry point of the job's jar. It takes {@code --config} and {@code --interval} or, on Managed
 * Flink, the runtime properties of those names in the group {@code sheetberg}.
 */
public final class ClusterJob {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterJob.class);
  private static final String USAGE =
      "Give --config LOCATION and optionally --interval TIME or, on Managed Flink, the runtime properties `config` and `interval` in the group `sheetberg`.";

  private ClusterJob() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, String> options =
        arguments.length > 0 ? ParameterTool.fromArgs(arguments).toMap() : runtimeProperties();
    JobSpec job = prepare(options);
    StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
    IngestJob.define(environment, job);
    environment.execute("sheetberg-" + job.warehouse().database());
  }

  /**
   * Managed Flink runs {@code main} again whenever it scales or patches the job. So the last good
   * configuration is kept beside one on S3, and a job that finds it broken starts from the copy.
   */
  static JobSpec prepare(Map<String, String> options) {
    String given = options.get("config");
    if (given == null
        || !Sets.difference(options.keySet(), Set.of("config", "interval")).isEmpty()) {
      throw new SetupException(USAGE);
    }
    String location = Locations.resolve(given);
    Duration interval =
        Optional.ofNullable(options.get("interval")).map(TimeUtils::parseDuration).orElse(null);
    if (!Locations.isS3(location)) {
      return prepare(Settings.load(location, null), interval);
    }
    String copy = Locations.beside(location, "." + Locations.name(location) + ".last-good");
    JobSpec job;
    try {
      job = prepare(Settings.load(location, null), interval);
      Locations.write(copy, job.configText().getBytes(UTF_8));
    } catch (ConfigException | SetupException e) {
      byte[] lastGood = Locations.read(copy).orElseThrow(() -> e);
      LOG.error("Starting from the last good configuration. {}", e.getMessage());
      job = prepare(Settings.of(location, new String(lastGood, UTF_8), null), interval);
    }
    return job.withConfigCopy(copy);
  }

  private static JobSpec prepare(Settings settings, @Nullable Duration interval) {
    if (settings.config().warehouse() == null) {
      throw new SetupException(settings.configLocation() + " must name the `warehouse`.");
    }
    List<ResolvedArea> areas = settings.areas(null);
    if (Locations.isS3(String.valueOf(settings.configLocation()))
        && !Stream.concat(
                Stream.of(settings.warehouse().location()),
                areas.stream().map(ResolvedArea::location))
            .allMatch(Locations::isS3)) {
      throw new SetupException(
          settings.configLocation()
              + " names a folder as `landing` or `warehouse`. On a cluster, a configuration on S3 needs s3:// locations.");
    }
    JobSpec job = settings.job(areas, interval == null ? settings.interval(areas) : interval);
    IngestJob.prepare(job, settings.config());
    return job;
  }

  private static Map<String, String> runtimeProperties() throws IOException {
    try {
      return Maps.fromProperties(
          KinesisAnalyticsRuntime.getApplicationProperties()
              .getOrDefault("sheetberg", new Properties()));
    } catch (NoClassDefFoundError notManagedFlink) {
      throw new SetupException(USAGE);
    }
  }
}
