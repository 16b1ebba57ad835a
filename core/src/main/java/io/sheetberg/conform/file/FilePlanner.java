package io.sheetberg.conform.file;

import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.plan.FilePlan;
import io.sheetberg.conform.plan.SheetPlan;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.sheet.SharedWork;
import io.sheetberg.conform.sheet.SheetFindings;
import io.sheetberg.conform.sheet.SheetPlanner;
import io.sheetberg.workbook.Workbook;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Makes a file's plan, and writes its rows on the way: most first guesses are right, so most files
 * are read once.
 */
final class FilePlanner {
  /** Below this, handing sheets to other threads costs more than it saves. */
  private static final long PARALLEL_BYTES = 256 << 10;

  private final FileContext file;
  private final Workbook workbook;
  private final KnownColumns known;
  private final List<SheetPlanner> sheets;

  FilePlanner(FileContext file, Workbook workbook, KnownColumns latest, SheetSink.Factory sinks) {
    this.file = file;
    this.workbook = workbook;
    // Other files change the tables meanwhile, and every pass must see the same columns.
    this.known = latest.frozen();
    this.sheets =
        workbook.sheets().stream().map(sheet -> new SheetPlanner(file, sheet, sinks)).toList();
  }

  FilePlan plan(Executor executor) {
    FileFindings found;
    try {
      found = readSheets(executor);
      Map<String, String> summaries = summaries(found);
      if (!summaries.isEmpty()) {
        // Summary sheets have shaped the types, events and keys, so the others are read again.
        sheets.forEach(sheet -> sheet.startOver(summaries.get(sheet.name())));
        found = readSheets(executor);
      }
      sheets.forEach(SheetPlanner::keep);
    } finally {
      sheets.forEach(SheetPlanner::discard);
    }
    List<SheetPlan> plans = sheets.stream().map(SheetPlanner::plan).toList();
    return new FilePlan(file.delivery(), known, plans, found.finish(workbook.repairs()));
  }

  private FileFindings readSheets(Executor executor) {
    if (isWorthSharing()) {
      TableTypes beforeFile = new TableTypes(known);
      SharedWork.run(sheets, sheet -> sheet.read(beforeFile, Map.of()), executor);
    }
    FileFindings found = new FileFindings(file, known);
    for (SheetPlanner sheet : sheets) {
      // A sheet that was read in parallel did not know the types that earlier sheets chose.
      SheetFindings early = sheet.findings();
      if (early != null && early.standsWith(found.types())) {
        found.add(early);
      } else {
        found.add(sheet.read(found.types(), found.keys()));
      }
    }
    return found;
  }

  /** No sheet is taken for a summary if a contract lists the sheets that it wants. */
  private Map<String, String> summaries(FileFindings found) {
    boolean areListed =
        file.contracts().stream().anyMatch(contract -> !contract.sheets().isEmpty());
    return areListed ? Map.of() : SummarySheets.among(found.results());
  }

  /** A key spans the file, so the sheets of a keyed contract depend on one another. */
  private boolean isWorthSharing() {
    return sheets.size() > 1
        && file.contracts().stream().allMatch(contract -> contract.key().isEmpty())
        && file.delivery().bytes().toFile().length() >= PARALLEL_BYTES;
  }
}
