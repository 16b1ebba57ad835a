package io.sheetberg.cli;

import io.sheetberg.aws.SecretsManager;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.inspect.Inspector;
import io.sheetberg.landing.YearSpans;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.TemporaryFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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

  private final Map<Path, YearSpans> spansByFolder = new HashMap<>();

  @Override
  public Integer call() {
    if (json && cells) {
      throw new ParameterException(spec.commandLine(), "Give --json or --cells, not both.");
    }
    Settings settings = places.settings();
    // A dry run under a production configuration needs no access to its warehouse.
    boolean isConfiguredForS3 =
        Locations.isS3(settings.warehouse().location()) && !settings.configuredAreas().isEmpty();
    List<ResolvedArea> areas =
        isConfiguredForS3 ? settings.configuredAreas() : settings.knownAreas();
    Inspector inspector = new Inspector(settings.config(), new SecretsManager());
    boolean isAllRead = true;
    for (String file : files) {
      String sourceFile = ResolvedArea.pathOf(file, areas).orElseGet(() -> Locations.name(file));
      if (Locations.isS3(file)) {
        try (TemporaryFile copy = TemporaryFile.create()) {
          download(Locations.resolve(file), copy);
          isAllRead &= show(inspector, new Delivery(copy.path(), sourceFile, false), file);
        }
      } else {
        Path path = Path.of(file);
        // Cells have no period, so they need no listing of the folder.
        boolean spanNames = !cells && liesAmongSpans(path);
        isAllRead &= show(inspector, new Delivery(path, sourceFile, spanNames), file);
      }
    }
    return isAllRead ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }

  private boolean show(Inspector inspector, Delivery delivery, String file) {
    PrintWriter out = spec.commandLine().getOut();
    if (cells) {
      return inspector.cells(delivery, file, out);
    }
    return json ? inspector.json(delivery, file, out) : inspector.draw(delivery, file, out);
  }

  /** As under {@code ingest}, a {@code 2018-19} in the same folder makes {@code 2011-12} a span. */
  private boolean liesAmongSpans(Path file) {
    return spansByFolder
        .computeIfAbsent(
            file.toAbsolutePath().resolveSibling(""),
            folder -> {
              YearSpans spans = new YearSpans();
              Stream.ofNullable(folder.toFile().list())
                  .flatMap(Stream::of)
                  .sorted()
                  .forEach(spans::add);
              return spans;
            })
        .areBeside("");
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
