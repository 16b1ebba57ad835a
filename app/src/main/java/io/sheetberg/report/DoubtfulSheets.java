package io.sheetberg.report;

import io.sheetberg.archive.Archive;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jsoup.nodes.Element;

/** Pictures of the sheets of held files, and of those whose totals do not match. */
final class DoubtfulSheets {
  private static final int MOST_FILES = 12;
  private static final int MOST_SHEETS = 3;

  /** {@code sheets} is empty if all are in doubt. */
  private record Doubt(FileVersion file, String state, String reason, List<String> sheets) {}

  private final Warehouse warehouse;
  private final Config config;
  private final FileConformer conformer;
  private final Map<FileVersion, Doubt> doubts = new LinkedHashMap<>();

  DoubtfulSheets(
      Warehouse warehouse,
      Config config,
      FileConformer conformer,
      List<FileEntry> waiting,
      List<TotalsChecks.Miss> misses) {
    this.warehouse = warehouse;
    this.config = config;
    this.conformer = conformer;
    for (FileEntry entry : waiting) {
      FileVersion file = entry.latest().file();
      if (entry.status() == FileStatus.HELD) {
        String reason = Objects.toString(entry.verdict().reason(), "");
        doubts.put(file, new Doubt(file, entry.status().toString(), reason, List.of()));
      }
    }
    for (TotalsChecks.Miss miss : misses) {
      FileVersion file = Html.last(miss.entry().shownVersions(), 1).get(0).file();
      Doubt doubt = new Doubt(file, miss.sheet().totalsCheck(), "", new ArrayList<>());
      doubts.computeIfAbsent(file, unused -> doubt).sheets().add(miss.sheet().sheet());
    }
  }

  void draw(Element page) {
    if (doubts.isEmpty()) {
      return;
    }
    Element section =
        Html.foldedSection(
            page,
            "Doubtful sheets",
            TerminalText.count(doubts.size(), "file"),
            "How each row was read. Point at a row for the reason.");
    for (Doubt doubt : doubts.values().stream().limit(MOST_FILES).toList()) {
      Element details = Html.fold(section, doubt.file().path(), doubt.state(), doubts.size() == 1);
      try (TemporaryFile copy =
          new Archive(warehouse).fetch(Objects.requireNonNull(doubt.file().sha256()))) {
        Optional<String> withheld =
            ArchivedCells.reasonToWithhold(config, doubt.file().routedAs(), copy.path());
        if (withheld.isPresent()) {
          Html.add(details, "p", "lead", withheld.get());
        } else {
          draw(details, doubt, doubt.file().delivery(copy.path()));
        }
      } catch (UnreadableFileException e) {
        Html.add(details, "p", "lead", String.valueOf(e.getMessage()));
      }
    }
    Html.rest(section, doubts.size(), MOST_FILES, "; `sheetberg inspect FILE` draws any file");
  }

  private void draw(Element details, Doubt doubt, Delivery delivery) {
    KnownColumns known = new TableCache(warehouse).known();
    Map<String, SheetRoles> kept = new HashMap<>();
    conformer.conform(delivery, known, sheet -> new SheetRoles(roles -> kept.put(sheet, roles)));
    try (Workbook workbook = conformer.open(delivery)) {
      workbook.sheets().stream()
          .filter(sheet -> kept.containsKey(sheet.name()))
          .filter(sheet -> doubt.sheets().isEmpty() || doubt.sheets().contains(sheet.name()))
          // Those that the reason names go first.
          .sorted(Comparator.comparing(sheet -> !doubt.reason().contains('"' + sheet.name() + '"')))
          .limit(MOST_SHEETS)
          .forEach(
              sheet -> {
                Html.add(details, "h3", "", sheet.name());
                new SheetPicture(sheet, Objects.requireNonNull(kept.get(sheet.name())))
                    .draw(details);
              });
    }
  }
}
