package io.sheetberg.conform.file;

import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.result.Event;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Target;
import io.sheetberg.conform.sheet.SheetFindings;
import io.sheetberg.workbook.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a file's sheets have given so far. Each sheet is read in the light of those before it. */
final class FileFindings {
  private final FileContext file;
  private final TableTypes types;
  private final FileHolds holds;
  private final Map<String, KeyIndex> keys = new HashMap<>();
  private final List<SheetResult> results = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final Set<String> tables = new HashSet<>();
  private long comments;

  FileFindings(FileContext file, KnownColumns known) {
    this.file = file;
    this.types = new TableTypes(known);
    this.holds = new FileHolds(file.contracts());
  }

  TableTypes types() {
    return types;
  }

  /** The keys in use, by table and period. */
  Map<String, KeyIndex> keys() {
    return keys;
  }

  List<SheetResult> results() {
    return results;
  }

  void add(SheetFindings sheet) {
    events.addAll(sheet.events(types));
    results.addAll(sheet.results());
    holds.add(sheet);
    comments += sheet.comments();
    sheet.takeKeys().forEach((scope, index) -> keys.merge(scope, index, KeyIndex::union));
    for (SheetResult result : sheet.results()) {
      Target target = result.target();
      if (target != null) {
        types.add(target);
        tables.add(target.table());
      }
    }
    Limits.TABLES.check(tables.size());
  }

  /** Ends the file. {@code repairs} are those that its workbook needed. */
  FileResult finish(List<String> repairs) {
    if (tables.isEmpty() && file.contracts().isEmpty()) {
      events.add(
          new Event(
              "no_table",
              null,
              null,
              "No table was found in the file, so it gives no rows. If it has one, set `header_rows` in a contract."));
    }
    if (!repairs.isEmpty()) {
      String message = "The file was damaged and has been read with repairs: ";
      events.add(new Event("file_repaired", null, null, message + String.join("; ", repairs)));
    }
    return new FileResult(results, events, holds.reason(results), !repairs.isEmpty(), comments);
  }
}
