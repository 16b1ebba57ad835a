package io.sheetberg.cli;

import io.sheetberg.replay.ReplayRequest;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.SetupException;
import io.sheetberg.values.Period;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description =
        "Loads archived files again under today's contracts. Rebuilds a table whose column types have changed, and drops the tables and columns that are left empty.",
    footer = {
      "  sheetberg replay --table loans",
      "  sheetberg replay --period 2025-03 --file 'sales/**'"
    })
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Option(
      names = "--table",
      paramLabel = "T",
      description = "Only the files that feed this table, or that its contract claims.")
  private @Nullable String table;

  @Option(
      names = "--period",
      paramLabel = "P",
      description = "Only the files with rows of this period.")
  private @Nullable String period;

  @Option(
      names = "--file",
      paramLabel = "GLOB",
      description = "Only these files. Also tries them again if they are held or failed.")
  private @Nullable String file;

  @Option(
      names = "--cluster",
      description = "Has the running job do it on its workers, and waits for the end.")
  private boolean isOnCluster;

  @Override
  public Integer call() {
    Settings settings = locations.settings();
    ReplayRequest request = new ReplayRequest(settings.configText(), table, period(), file);
    ReplayRun replay = ReplayRun.of(settings, request.filter(), isOnCluster ? request : null);
    if (replay.isEmpty()) {
      throw new SetupException(
          "No loaded file matches. `sheetberg status` lists the tables and periods.");
    }
    return replay.print(spec.commandLine().getOut());
  }

  private @Nullable String period() {
    if (period == null) {
      return null;
    }
    Period parsed = Period.parse(period);
    if (parsed == null) {
      throw new SetupException(
          period + " is not a period such as 2025-03, 2025-Q1, 2025 or FY2026.");
    }
    return parsed.toString();
  }
}
