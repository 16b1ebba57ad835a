package io.sheetberg.cli;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.safe;

import io.sheetberg.aws.SecretsManager;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.report.HtmlReport;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.support.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description =
        "Writes an HTML report, and a workbook for the sender of each file with bad cells.",
    footer = {"  sheetberg report", "  sheetberg report --out s3://acme-reports/finance"})
final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      defaultValue = "report",
      description = "A folder or an s3:// prefix. Default: ./report.")
  private String out;

  @Override
  public Integer call() {
    Settings settings = locations.settings();
    String location = Locations.resolve(out);
    checkPlace(location, settings);
    try (Warehouse warehouse = Warehouse.open(settings.warehouse());
        Store store = Store.at(location)) {
      int workbooks =
          new HtmlReport(warehouse, settings.config(), new SecretsManager()).write(store);
      spec.commandLine()
          .getOut()
          .println(
              safe(
                  "Wrote "
                      + location
                      + "/"
                      + HtmlReport.PAGE
                      + ", with "
                      + count(workbooks, "workbook")
                      + " for senders."));
    }
    return Sheetberg.DONE;
  }

  /** In a landing area, the report's files would be loaded; around one, they could overwrite it. */
  private static void checkPlace(String location, Settings settings) {
    if (!Locations.isS3(location) && Files.isRegularFile(Path.of(location))) {
      throw new SetupException(location + " is a file. Name a folder with --out.");
    }
    for (ResolvedArea area : settings.knownAreas()) {
      if (HtmlReport.FOLDERS.stream()
          .map(folder -> location + "/" + folder)
          .anyMatch(
              folder ->
                  Locations.keyWithin(area.location(), folder).isPresent()
                      || Locations.keyWithin(folder, area.location()).isPresent())) {
        throw new SetupException(
            "A report in %s would mix with the landing area %s. Name another folder with --out."
                .formatted(location, area.location()));
      }
    }
  }
}
