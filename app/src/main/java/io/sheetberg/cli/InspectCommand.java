package io.sheetberg.cli;

import io.sheetberg.aws.SecretsManager;
import io.sheetberg.inspect.InspectJson;
import io.sheetberg.inspect.InspectText;
import io.sheetberg.inspect.Inspector;
import io.sheetberg.inspect.NamedFiles;
import io.sheetberg.settings.Settings;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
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
  @Mixin private LocationOptions places;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files of any format, here or on S3.")
  private List<String> files;

  @Option(names = "--json", description = "Prints the tables found, one JSON line a file.")
  private boolean json;

  @Option(names = "--cells", description = "Prints one JSON line for each non-empty cell.")
  private boolean cells;

  @Override
  public Integer call() {
    if (json && cells) {
      throw new ParameterException(spec.commandLine(), "Give --json or --cells, not both.");
    }
    Settings settings = places.settings();
    NamedFiles named = new NamedFiles(settings);
    Inspector inspector = new Inspector(settings.config(), new SecretsManager());
    PrintWriter out = spec.commandLine().getOut();
    int status = Sheetberg.DONE;
    for (String file : files) {
      InspectJson lines = new InspectJson(file, out);
      InspectText text = new InspectText(out);
      try {
        if (cells) {
          named.read(file, delivery -> inspector.rows(delivery, lines::cells));
        } else if (json) {
          named.read(file, delivery -> lines.tables(inspector.inspect(delivery)));
        } else {
          named.read(file, delivery -> text.file(file, inspector.inspect(delivery)));
        }
      } catch (UnreadableFileException | UncheckedIOException e) {
        status = Sheetberg.FILE_NEEDS_ATTENTION;
        if (cells || json) {
          lines.error(String.valueOf(e.getMessage()));
        } else {
          text.error(file, String.valueOf(e.getMessage()));
        }
      }
    }
    return status;
  }
}
