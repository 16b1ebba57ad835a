package io.sheetberg.load;

import io.sheetberg.conform.Column;
import io.sheetberg.conform.ColumnStatistics;
import io.sheetberg.conform.FileResult;
import io.sheetberg.conform.SheetResult;
import io.sheetberg.conform.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.ledger.Feed;
import io.sheetberg.ledger.Part;
import io.sheetberg.ledger.Receipt;
import io.sheetberg.ledger.Sketch;
import io.sheetberg.ledger.Version;
import io.sheetberg.values.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sums up a file's sheets as the ledger remembers them. */
final class Versions {
  private Versions() {}

  static Version of(Receipt receipt, FileResult result, Config config, FileStage stage) {
    Map<String, List<SheetResult>> byTable = new LinkedHashMap<>();
    for (SheetResult sheet : result.sheets()) {
      if (sheet.target() != null) {
        byTable.computeIfAbsent(sheet.target().table(), unused -> new ArrayList<>()).add(sheet);
      }
    }
    List<Feed> feeds = new ArrayList<>();
    byTable.forEach((table, sheets) -> feeds.add(feed(table, sheets, config, stage)));
    long skipped = result.sheets().stream().mapToLong(SheetResult::rowsSkipped).sum();
    return new Version(
        receipt,
        Version.rulesFor(receipt.path(), config),
        result.repaired(),
        skipped,
        result.comments(),
        feeds);
  }

  private static Feed feed(String table, List<SheetResult> sheets, Config config, FileStage stage) {
    List<String> contestedBy = RecordTables.contestedBy(table, config);
    return new Feed(
        table,
        sheets.stream().anyMatch(sheet -> sheet.rawTarget() != null),
        sheets.stream().mapToLong(SheetResult::rowsInvalid).sum(),
        contestedBy,
        contestedBy.isEmpty()
            ? Map.of("", sheets.stream().mapToLong(SheetResult::rowsValid).sum())
            : stage.partitions(table),
        Set.of(),
        sheets.stream().map(Versions::part).toList());
  }

  private static Part part(SheetResult sheet) {
    Target target = Objects.requireNonNull(sheet.target());
    Set<String> dateColumns =
        target.columns().stream()
            .filter(c -> c.type().equals(ColumnType.DATE) || c.type().equals(ColumnType.TIMESTAMP))
            .map(Column::name)
            .collect(Collectors.toSet());
    Map<String, Part.Days> dates = new TreeMap<>();
    Map<String, Double> keptOut = new TreeMap<>();
    for (ColumnStatistics column : sheet.statistics()) {
      if (column.invalidSum() != null && column.invalidSum() != 0) {
        keptOut.put(column.column(), column.invalidSum());
      }
      if (dateColumns.contains(column.column())
          && column.minimum() != null
          && column.maximum() != null
          && column.nulls() * 2 < sheet.rowsValid()) {
        dates.put(column.column(), new Part.Days(column.minimum(), column.maximum()));
      }
    }
    return new Part(
        sheet.sheet(),
        target.period(),
        Sketch.of(sheet.sketch()),
        dates,
        sheet.totalsCheck(),
        keptOut);
  }
}
