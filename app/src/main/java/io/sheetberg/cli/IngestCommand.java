package io.sheetberg.cli;

import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.Settings;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "ingest",
    description = "Loads what is new or changed, prints a summary and ends.",
    footer = {
      "  sheetberg ingest landing",
      "  sheetberg ingest s3://acme-landing/finance --warehouse s3://acme-lake/finance"
    })
final class IngestCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;
  @Mixin private JobOptions options;

  @Override
  public Integer call() throws Exception {
    Settings settings = locations.settings();
    JobSpec job = options.job(settings, null);
    PrintWriter out = spec.commandLine().getOut();
    RunConsole console = new RunConsole(job, out, spec.commandLine().getErr());
    return new JobRun(job, console).run(settings.config(), options.parallelism());
  }
}
