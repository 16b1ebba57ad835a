package io.sheetberg.cli;

import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "watch",
    description = "Loads files as they land, until Ctrl-C.",
    footer = {"  sheetberg watch landing", "  sheetberg watch landing --interval 10s"})
final class WatchCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;
  @Mixin private JobOptions options;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = Interval.class,
      description =
          "The time between listings of the landing area. Default: 500ms for a folder, 30s on S3, 5min with a queue.")
  private @Nullable Duration interval;

  @Override
  public Integer call() throws Exception {
    Settings settings = locations.settings();
    List<ResolvedArea> areas = options.job(settings, null).areas();
    JobSpec job = settings.job(areas, interval == null ? settings.interval(areas) : interval);
    RunConsole console =
        new RunConsole(job, spec.commandLine().getOut(), spec.commandLine().getErr());
    return new JobRun(job, console).run(settings.config(), options.parallelism());
  }

  static final class Interval implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        Duration parsed = TimeUtils.parseDuration(text);
        if (parsed.toMillis() >= 50) {
          return parsed;
        }
      } catch (IllegalArgumentException e) {
        // The same advice serves for both.
      }
      throw new TypeConversionException("give 50ms or more, with its unit: 500ms, 2s, 1min");
    }
  }
}
