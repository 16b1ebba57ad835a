package io.sheetberg.cli;

import static io.sheetberg.terminal.TerminalText.count;

import io.sheetberg.aws.SecretsManager;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.draft.Draft;
import io.sheetberg.draft.DraftYaml;
import io.sheetberg.draft.Drafter;
import io.sheetberg.draft.matrix.Matrix;
import io.sheetberg.draft.survey.LandingSurvey;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.landing.Listing;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.support.SetupException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "draft",
    description = "Surveys the files and prints proposed contracts as YAML, or applies them.",
    footer = {
      "  sheetberg draft --apply",
      "  sheetberg draft landing > sheetberg.yaml",
      "  sheetberg draft landing --matrix columns.xlsx",
      "  sheetberg draft --from-matrix columns.xlsx > sheetberg.yaml"
    })
final class DraftCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;
  @Mixin private JobOptions options;

  @Option(
      names = "--matrix",
      paramLabel = "FILE",
      description = "Also writes a workbook of every column against every period, to fill in.")
  private @Nullable Path matrix;

  @Option(
      names = "--from-matrix",
      paramLabel = "FILE",
      description = "Prints the contracts of a filled workbook, and surveys nothing.")
  private @Nullable Path filled;

  @Option(
      names = "--apply",
      description = "Adds the contracts to the configuration, keeping what is there, and replays.")
  private boolean apply;

  @Override
  public Integer call() {
    if (Stream.of(matrix != null, filled != null, apply).filter(given -> given).count() > 1) {
      throw new ParameterException(
          spec.commandLine(), "Give only one of --apply, --matrix and --from-matrix.");
    }
    Settings settings = locations.settings();
    PrintWriter out = spec.commandLine().getOut();
    if (apply) {
      return DraftApplication.apply(draft(settings), settings, out);
    }
    out.print(filled == null ? DraftYaml.of(draft(settings)) : read(filled, settings));
    return Sheetberg.DONE;
  }

  private static String read(Path filled, Settings settings) {
    if (!Files.isRegularFile(filled)) {
      throw new SetupException("There is no file " + filled + ".");
    }
    return Matrix.contracts(filled, filled.toString(), settings.config().locale());
  }

  private Draft draft(Settings settings) {
    List<ResolvedArea> areas = options.job(settings, null).areas();
    areas.forEach(Listing::requireFolder);
    if (matrix != null) {
      checkPlace(matrix, areas);
    }
    List<Listing> listings = new ArrayList<>();
    try (Warehouse warehouse =
        Warehouse.exists(settings.warehouse()) ? Warehouse.open(settings.warehouse()) : null) {
      for (ResolvedArea area : areas) {
        listings.add(new Listing(area, settings.warehouse().location(), settings.configLocation()));
      }
      LandingSurvey survey =
          new LandingSurvey(listings, new SecretsManager(), options.parallelism());
      if (warehouse != null && apply) {
        survey.addArchived(warehouse);
      }
      spec.commandLine().getErr().println("Surveying " + count(survey.size(), "file") + ".");
      Drafter.Purpose printed = matrix == null ? Drafter.Purpose.PRINT : Drafter.Purpose.MATRIX;
      Draft draft =
          Drafter.draft(
              survey,
              new Drafter.Request(
                  apply ? Drafter.Purpose.APPLY : printed,
                  settings.config(),
                  settings.configText(),
                  Locations.name(areas.get(0).location()),
                  warehouse == null ? KnownColumns.NONE : new TableCache(warehouse).known()));
      if (matrix != null) {
        Matrix.write(draft, matrix);
      }
      return draft;
    } finally {
      listings.forEach(Listing::close);
    }
  }

  /** Someone's answers may be in an existing matrix, and one in a landing area would be loaded. */
  private static void checkPlace(Path matrix, List<ResolvedArea> areas) {
    if (Files.exists(matrix)) {
      throw new SetupException(matrix + " exists already. Remove it, or name another file.");
    }
    if (!Files.isDirectory(matrix.toAbsolutePath().resolveSibling(""))) {
      throw new SetupException("The folder of " + matrix + " does not exist.");
    }
    if (ResolvedArea.pathOf(matrix.toString(), areas).isPresent()) {
      throw new SetupException(
          matrix + " would be loaded as data. Put it outside the landing area.");
    }
  }
}
