package io.sheetberg.cli;

import static io.sheetberg.terminal.TerminalText.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sheetberg.contract.Config;
import io.sheetberg.draft.Draft;
import io.sheetberg.draft.DraftYaml;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import io.sheetberg.support.SetupException;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.stream.Collectors;

/** What {@code draft --apply} does with a draft: writes its contracts, and replays. */
final class DraftApplication {

  private DraftApplication() {}

  /** Returns the exit status. */
  static int apply(Draft draft, Settings settings, PrintWriter out) {
    String location =
        Objects.requireNonNullElse(
            settings.configLocation(), Locations.resolve(LocationOptions.DEFAULT_CONFIG));
    String yaml = DraftYaml.addedTo(settings.configText(), draft);
    Settings applied = Settings.of(location, yaml, settings.warehouse().location());
    if (draft.contracts().isEmpty()) {
      boolean ignores = settings.config().unmatched() == Config.Unmatched.IGNORE;
      out.println(
          "There is no contract to add."
              + (ignores ? " `unmatched: ignore` hides the sheets that have none." : ""));
    } else {
      if (!Locations.read(location)
          .map(bytes -> new String(bytes, UTF_8))
          .orElse("")
          .equals(settings.configText())) {
        throw new SetupException(location + " has changed meanwhile. Draft again.");
      }
      Locations.write(location, yaml.getBytes(UTF_8));
      describe(draft, location, out);
    }
    if (!Warehouse.exists(settings.warehouse())) {
      out.println("Nothing is loaded yet. Run `sheetberg ingest`.");
      return Sheetberg.DONE;
    }
    try {
      return ReplayRun.of(applied, ReplayRun.EVERYTHING).print(out);
    } catch (SetupException e) {
      throw new SetupException(
          e.getMessage()
              + "\nThe contracts are in "
              + location
              + ". Mend or remove them, then run `sheetberg replay`.");
    }
  }

  private static void describe(Draft draft, String location, PrintWriter out) {
    out.printf(
        "Added %s to %s: %s.%n",
        count(draft.contracts().size(), "contract"),
        location,
        draft.contracts().stream()
            .map(Draft.TriedContract::name)
            .collect(Collectors.joining(", ")));
    long questions = DraftYaml.questions(draft);
    if (questions > 0) {
      out.printf("Search it for CHECK: it has %s for a person.%n", count(questions, "question"));
    }
    if (!draft.unclaimedSheets().isEmpty()) {
      out.printf(
          "%s got no contract. `sheetberg draft` lists which.%n",
          count(draft.unclaimedSheets().size(), "sheet"));
    }
  }
}
