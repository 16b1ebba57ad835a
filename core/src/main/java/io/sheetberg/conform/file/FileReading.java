package io.sheetberg.conform.file;

import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.conform.sheet.SharedWork;
import io.sheetberg.conform.sheet.SheetFindings;
import io.sheetberg.conform.sheet.SheetReading;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Workbook;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** Reads the sheets of one file and settles them in order. */
final class FileReading {
  /** Below this, handing sheets to other threads costs more than it saves. */
  private static final long PARALLEL_BYTES = 256 << 10;

  private final FileContext file;
  private final Workbook workbook;
  private final KnownColumns known;
  private final List<SheetReading> sheets;
  private final TableTypes types;
  private final Map<String, KeyIndex> keys = new HashMap<>();
  private final List<SheetResult> results = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final Set<String> tables = new HashSet<>();
  private final FileHolds holds;
  private final SheetSink.Factory sinks;
  private final boolean isRepeat;
  private long comments;

  /** {@code summaries} gives the reason for each sheet that is known to add up others. */
  FileReading(
      FileContext file,
      Workbook workbook,
      KnownColumns latest,
      SheetSink.Factory sinks,
      Map<String, String> summaries) {
    this.file = file;
    this.workbook = workbook;
    // Other files change the tables meanwhile, and every pass must see the same columns.
    Map<String, Map<String, ColumnType>> seen = new ConcurrentHashMap<>();
    this.known = table -> seen.computeIfAbsent(table, latest::of);
    this.types = new TableTypes(known);
    this.holds = new FileHolds(file.contracts());
    this.sinks = sinks;
    this.isRepeat = !summaries.isEmpty();
    this.sheets =
        workbook.sheets().stream()
            .map(sheet -> new SheetReading(file, sheet, sinks, summaries.get(sheet.name())))
            .toList();
  }

  FileResult read(Executor executor) {
    try {
      if (isWorthSharing()) {
        TableTypes beforeFile = new TableTypes(known);
        SharedWork.run(sheets, sheet -> sheet.read(beforeFile, Map.of()), executor);
      }
      sheets.forEach(this::settle);
      Map<String, String> summaries = summaries();
      if (!summaries.isEmpty()) {
        // They have had a say in the types, events and keys, so all is read again without them.
        sheets.forEach(SheetReading::discard);
        return new FileReading(file, workbook, known, sinks, summaries).read(executor);
      }
      sheets.forEach(SheetReading::keep);
    } finally {
      sheets.forEach(SheetReading::discard);
    }
    if (tables.isEmpty() && file.contracts().isEmpty()) {
      events.add(
          new Event(
              "no_table",
              null,
              null,
              "No table was found in the file, so it gives no rows. If it has one, set `header_rows` in a contract."));
    }
    List<String> repairs = workbook.repairs();
    if (!repairs.isEmpty()) {
      String message = "The file was damaged and has been read with repairs: ";
      events.add(new Event("file_repaired", null, null, message + String.join("; ", repairs)));
    }
    return new FileResult(results, events, holds.reason(results), !repairs.isEmpty(), comments);
  }

  /** A contract that lists its sheets means them all. */
  private Map<String, String> summaries() {
    boolean areListed =
        file.contracts().stream().anyMatch(contract -> !contract.sheets().isEmpty());
    return isRepeat || areListed ? Map.of() : SummarySheets.among(results);
  }

  /** A key spans the file, so the sheets of a keyed contract depend on one another. */
  private boolean isWorthSharing() {
    return sheets.size() > 1
        && file.contracts().stream().allMatch(contract -> contract.key().isEmpty())
        && file.delivery().bytes().toFile().length() >= PARALLEL_BYTES;
  }

  private void settle(SheetReading sheet) {
    SheetFindings found = sheet.findings();
    if (found == null || !found.standsWith(types)) {
      found = sheet.read(types, keys);
    }

    events.addAll(found.events(types));
    results.addAll(found.results());
    holds.add(found);
    comments += found.comments();
    found.takeKeys().forEach((scope, index) -> keys.merge(scope, index, KeyIndex::union));
    for (SheetResult result : found.results()) {
      Target target = result.target();
      if (target != null) {
        types.add(target);
        tables.add(target.table());
      }
    }
    Limits.TABLES.check(tables.size());
  }
}
