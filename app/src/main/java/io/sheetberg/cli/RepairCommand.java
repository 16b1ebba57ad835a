package io.sheetberg.cli;

import io.sheetberg.repair.Finding;
import io.sheetberg.repair.Repair;
import io.sheetberg.repair.RepairResult;
import io.sheetberg.settings.Settings;
import io.sheetberg.terminal.TerminalText;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "repair",
    description =
        "Checks the catalog, tables, ledger and archive against each other, and restores what the rest allows.",
    footer = {"  sheetberg repair --check", "  sheetberg repair"})
final class RepairCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Option(names = "--check", description = "Only reports. Changes nothing.")
  private boolean check;

  @Override
  public Integer call() {
    Settings settings = locations.settings();
    RepairResult result = check ? Repair.check(settings) : Repair.mend(settings);
    PrintWriter out = spec.commandLine().getOut();
    for (Finding finding : result.findings()) {
      out.println(TerminalText.safe(label(finding) + " " + finding.problem()));
      out.println("  " + TerminalText.safe(finding.remedy()));
    }
    if (result.findings().isEmpty()) {
      out.println("The catalog, tables, ledger and archive agree.");
    } else if (!check) {
      ChangeReport.updateHealth(settings);
    } else if (!result.isSound()) {
      out.println("Nothing has changed. `sheetberg repair` mends what can be mended.");
    }
    return result.isSound() ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }

  private String label(Finding finding) {
    return switch (finding.outlook()) {
      case RESTORABLE -> check ? "mendable:" : "mended:";
      case LOST -> "lost:";
      case NOTE -> "note:";
    };
  }
}
