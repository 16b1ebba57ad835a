package io.sheetberg.cli;

import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.SetupException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code ingest} and {@code watch} share. */
final class JobOptions {
  private static final int MOST_WORKERS = 128;

  @Parameters(
      arity = "0..1",
      paramLabel = "LANDING",
      description = "A folder or an s3:// prefix. Default: the configured or remembered one.")
  private @Nullable String landing;

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "How many workers read files. Default: one for each core that memory allows.")
  private @Nullable Integer parallelism;

  JobSpec job(Settings settings, @Nullable Duration interval) {
    return settings.job(settings.areas(landing), interval);
  }

  int parallelism() {
    if (parallelism == null) {
      Runtime runtime = Runtime.getRuntime();
      return (int)
          Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / (200 << 20)));
    }
    if (parallelism < 1 || parallelism > MOST_WORKERS) {
      throw new SetupException("--parallelism must be from 1 to " + MOST_WORKERS + ".");
    }
    return parallelism;
  }
}
