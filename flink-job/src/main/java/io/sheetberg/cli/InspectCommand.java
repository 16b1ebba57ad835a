package io.sheetberg.cli;

import io.sheetberg.aws.SecretsManager;
import io.sheetberg.inspect.Inspector;
import io.sheetberg.landing.Area;
import io.sheetberg.landing.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.TemporaryFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    // A dry run under a production configuration needs no access to its warehouse.
    boolean isConfiguredForS3 =
        Locations.isS3(settings.warehouse().location()) && !settings.configuredAreas().isEmpty();
    List<Area> areas = isConfiguredForS3 ? settings.configuredAreas() : settings.knownAreas();
    Inspector inspector = new Inspector(settings.config(), new SecretsManager());
    boolean isAllRead = true;
    for (String file : files) {
      String sourceFile = Area.pathOf(file, areas).orElseGet(() -> Locations.name(file));
      if (Locations.isS3(file)) {
        try (TemporaryFile copy = TemporaryFile.create()) {
          download(Locations.resolve(file), copy);
          isAllRead &= show(inspector, copy.path(), file, sourceFile);
        }
      } else {
        isAllRead &= show(inspector, Path.of(file), file, sourceFile);
      }
    }
    return isAllRead ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }

  private boolean show(Inspector inspector, Path path, String file, String sourceFile) {
    PrintWriter out = spec.commandLine().getOut();
    if (cells) {
      return inspector.cells(path, file, sourceFile, out);
    }
    return json
        ? inspector.json(path, file, sourceFile, out)
        : inspector.draw(path, file, sourceFile, out);
  }

  /** Without such an object there is no copy either, which is then reported like a missing file. */
  private static void download(String location, TemporaryFile copy) {
    try (Store folder = Store.at(Locations.folder(location))) {
      Optional<StoredFile> found = folder.find(Locations.name(location));
      if (found.isEmpty() || !folder.download(found.get(), copy.path())) {
        copy.close();
      }
    }
  }
}
