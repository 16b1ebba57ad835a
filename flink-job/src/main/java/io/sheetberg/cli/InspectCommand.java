package io.sheetberg.cli;

import io.sheetberg.inspect.Inspector;
import io.sheetberg.landing.Area;
import io.sheetberg.landing.Settings;
import io.sheetberg.store.Locations;
import java.io.PrintWriter;
import java.nio.file.Path;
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
  @Mixin private Places places;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Files of any format.")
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
    List<Area> areas = settings.knownAreas();
    Inspector inspector = new Inspector(settings.config(), id -> null);
    PrintWriter out = spec.commandLine().getOut();
    boolean isAllRead = true;
    for (String file : files) {
      Path path = Path.of(file);
      String sourceFile = Area.pathOf(file, areas).orElseGet(() -> Locations.name(file));
      if (cells) {
        isAllRead &= inspector.cells(path, file, sourceFile, out);
      } else if (json) {
        isAllRead &= inspector.json(path, file, sourceFile, out);
      } else {
        isAllRead &= inspector.draw(path, file, sourceFile, out);
      }
    }
    return isAllRead ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }
}
