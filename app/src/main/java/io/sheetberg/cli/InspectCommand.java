package io.sheetberg.cli;

import io.sheetberg.aws.SecretsManager;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.inspect.InspectJson;
import io.sheetberg.inspect.InspectText;
import io.sheetberg.inspect.Inspector;
import io.sheetberg.inspect.NamedFiles;
import io.sheetberg.settings.Settings;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "inspect",
    description =
        "Shows how files would be read: layout, columns, types, first rows, errors. Loads nothing.",
    footer = {
      "  sheetberg inspect landing/Finance.xlsx",
      "  sheetberg inspect --json landing/*.xlsx"
    })
final class InspectCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files of any format, here or on S3.")
  private List<String> files;

  @Option(names = "--json", description = "Prints the tables found, one JSON line a file.")
  private boolean json;

  @Option(names = "--cells", description = "Prints one JSON line for each non-empty cell.")
  private boolean cells;

  private int status = Sheetberg.DONE;

  @Override
  public Integer call() {
    if (json && cells) {
      throw new ParameterException(spec.commandLine(), "Give --json or --cells, not both.");
    }
    Settings settings = locations.settings();
    NamedFiles named = new NamedFiles(settings);
    Inspector inspector = new Inspector(settings.config(), new SecretsManager());

    for (String file : files) {
      named.readEach(file, (name, delivery) -> show(inspector, name, delivery), this::refuse);
    }
    return status;
  }

  private void show(Inspector inspector, String name, Delivery file) {
    PrintWriter out = spec.commandLine().getOut();
    if (cells) {
      inspector.rows(file, new InspectJson(name, out)::cells);
    } else if (json) {
      new InspectJson(name, out).tables(inspector.inspect(file));
    } else {
      new InspectText(out).file(name, inspector.inspect(file));
    }
  }

  private void refuse(String name, String reason) {
    status = Sheetberg.FILE_NEEDS_ATTENTION;
    PrintWriter out = spec.commandLine().getOut();
    if (cells || json) {
      new InspectJson(name, out).error(reason);
    } else {
      new InspectText(out).error(name, reason);
    }
  }
}
