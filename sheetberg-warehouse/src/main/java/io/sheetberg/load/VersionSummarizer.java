package io.sheetberg.load;

import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.FileResult;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.StoredCaution;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.load.digest.FeedSinks;
import io.sheetberg.load.staging.FileStage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sums up a file's sheets as the ledger remembers them. */
final class VersionSummarizer {
  private VersionSummarizer() {}

  static AcceptedVersion of(
      FileVersion file, FileResult result, Config config, FileStage stage, FeedSinks feed) {
    List<TableContribution> contributions = new ArrayList<>();
    SheetResult.byTable(result.sheets())
        .forEach(
            (table, sheets) ->
                contributions.add(
                    contribution(table, sheets, config, stage)
                        .with(feed.digests(table), feed.units(table))));
    long skipped = result.sheets().stream().mapToLong(SheetResult::rowsSkipped).sum();
    return new AcceptedVersion(
        file,
        AcceptedVersion.rulesFor(file.routedAs(), config),
        result.repaired(),
        skipped,
        result.comments(),
        contributions,
        StoredCaution.among(result.events()));
  }

  private static TableContribution contribution(
      String table, List<SheetResult> sheets, Config config, FileStage stage) {
    List<String> contestedBy = RecordTables.contestedBy(table, config);
    return new TableContribution(
        table,
        sheets.stream().anyMatch(sheet -> sheet.rawTarget() != null),
        sheets.stream().mapToLong(SheetResult::rowsInvalid).sum(),
        contestedBy,
        contestedBy.isEmpty()
            ? Map.of("", sheets.stream().mapToLong(SheetResult::rowsValid).sum())
            : stage.partitions(table),
        Set.of(),
        sheets.stream().map(VersionSummarizer::fingerprint).toList());
  }

  private static SheetFingerprint fingerprint(SheetResult sheet) {
    Target target = Objects.requireNonNull(sheet.target());
    Set<String> dateColumns =
        target.columns().stream()
            .filter(BusinessColumn::isDate)
            .map(BusinessColumn::name)
            .collect(Collectors.toSet());
    Map<String, SheetFingerprint.Days> dates = new TreeMap<>();
    Map<String, Double> keptOut = new TreeMap<>();
    for (ColumnStatistics column : sheet.statistics()) {
      if (column.invalidSum() != null && column.invalidSum() != 0) {
        keptOut.put(column.column(), column.invalidSum());
      }
      if (dateColumns.contains(column.column())
          && column.minimum() != null
          && column.maximum() != null
          && column.nulls() * 2 < sheet.rowsValid()) {
        dates.put(column.column(), new SheetFingerprint.Days(column.minimum(), column.maximum()));
      }
    }
    return new SheetFingerprint(
        sheet.sheet(), target.period(), sheet.sketch(), dates, sheet.totalsCheck(), keptOut);
  }
}
