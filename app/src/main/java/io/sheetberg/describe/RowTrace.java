package io.sheetberg.describe;

import com.google.common.base.Ascii;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.sheetberg.archive.Archive;
import io.sheetberg.aws.SecretsManager;
import io.sheetberg.conform.file.FileConformer;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.query.Query;
import io.sheetberg.query.QueryResult;
import io.sheetberg.query.ResultText;
import io.sheetberg.query.SqlText;
import io.sheetberg.report.ArchivedCells;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.SetupException;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.Workbook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record's place in the archived file that it came from.
 *
 * @param rows the sheet's header rows and the rows around the record
 * @param withheld why no cells are shown, if none are
 */
public record RowTrace(
    String sourceFile,
    String sourceSheet,
    int sourceRow,
    String sha256,
    Set<String> tables,
    List<TracedRow> rows,
    @Nullable String withheld) {

  /**
   * One row of the sheet.
   *
   * @param role {@code header}, {@code traced} or {@code nearby}
   * @param cells text by address
   */
  public record TracedRow(int row, String role, Map<String, String> cells) {}

  /**
   * A record's lineage.
   *
   * @param sheet may be left out if only one sheet of the file gave rows
   * @param period tells apart the versions that a fixed name has kept
   */
  public record RowAddress(String file, @Nullable String sheet, int row, @Nullable String period) {}

  private static final int ROWS_AROUND = 3;
  private static final int MOST_CELLS = 100;
  private static final int LONGEST_CELL = 300;

  public static RowTrace of(Settings settings, RowAddress address, Duration timeLimit) {
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      AcceptedVersion version = version(warehouse, address);
      SetMultimap<String, String> tablesBySheet = LinkedHashMultimap.create();
      version
          .contributions()
          .forEach(
              given -> given.sheets().forEach(s -> tablesBySheet.put(s.sheet(), given.table())));
      String sheet = sheet(address, tablesBySheet.keySet());
      List<TracedRow> rows = List.of();
      String withheld;
      try (TemporaryFile copy = new Archive(warehouse).fetch(version.sha256())) {
        withheld =
            ArchivedCells.reasonToWithhold(
                    settings.config(), version.file().routedAs(), copy.path())
                .orElse(null);
        if (withheld == null) {
          Set<Integer> headers = headerRows(settings, address.file(), sheet, timeLimit);
          FileConformer conformer =
              new FileConformer(settings.config(), new SecretsManager(), Runnable::run);
          try (Workbook workbook = conformer.open(version.file().delivery(copy.path()))) {
            rows = read(workbook, sheet, address.row(), headers);
          }
        }
      }
      return new RowTrace(
          address.file(),
          sheet,
          address.row(),
          version.sha256(),
          tablesBySheet.get(sheet),
          rows,
          withheld);
    }
  }

  private static AcceptedVersion version(Warehouse warehouse, RowAddress address) {
    List<AcceptedVersion> versions = new ArrayList<>();
    LedgerTable.readEntries(
        warehouse,
        0,
        entry -> {
          if (entry.path().equals(address.file())) {
            versions.addAll(entry.shownVersions());
          }
        });
    if (versions.size() > 1 && address.period() != null) {
      versions.removeIf(
          version ->
              version.contributions().stream()
                  .flatMap(given -> given.sheets().stream())
                  .noneMatch(sheet -> Objects.equals(sheet.period(), address.period())));
    }
    if (versions.size() != 1) {
      throw new SetupException(
          versions.isEmpty()
              ? "No table has rows of this file. Give the source_file and source_period of a row."
              : "Several versions of this file have rows, and source_period does not single one out.");
    }
    return versions.get(0);
  }

  private static String sheet(RowAddress address, Set<String> loaded) {
    if (address.sheet() == null && loaded.size() == 1) {
      return loaded.iterator().next();
    }
    if (address.sheet() == null || !loaded.contains(address.sheet())) {
      throw new SetupException("source_sheet must be a sheet that gave rows: " + loaded + ".");
    }
    return address.sheet();
  }

  private static Set<Integer> headerRows(
      Settings settings, String file, String sheet, Duration timeLimit) {
    String sql =
        "select unnest(header_rows) from ingest_sheets where source_file = %s and source_sheet = %s"
            .formatted(SqlText.literal(file), SqlText.literal(sheet));
    Set<Integer> rows = new HashSet<>();
    try (QueryResult result = Query.runReadOnly(settings, sql, timeLimit)) {
      for (List<@Nullable Object> row = result.next(); row != null; row = result.next()) {
        rows.add(Integer.valueOf(ResultText.of(row.get(0))));
      }
    }
    return rows;
  }

  private static List<TracedRow> read(
      Workbook workbook, String name, int traced, Set<Integer> headers) {
    List<TracedRow> rows = new ArrayList<>();
    Sheet sheet =
        workbook.sheets().stream().filter(s -> s.name().equals(name)).findFirst().orElseThrow();
    sheet.read(
        row -> {
          int number = row.rowNumber();
          if (number == traced) {
            rows.add(new TracedRow(number, "traced", cells(row)));
          } else if (number < traced && (number == 0 || headers.contains(number))) {
            rows.add(new TracedRow(number, "header", cells(row)));
          } else if (Math.abs(number - traced) <= ROWS_AROUND) {
            rows.add(new TracedRow(number, "nearby", cells(row)));
          }
        });
    if (rows.stream().noneMatch(row -> row.row() == traced)) {
      throw new SetupException("Row " + traced + " of that sheet is empty.");
    }
    return rows;
  }

  private static Map<String, String> cells(Row row) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (int cell = 0; cell < Math.min(row.size(), MOST_CELLS); cell++) {
      cells.put(
          Addresses.cell(row.rowNumber(), row.column(cell)),
          Ascii.truncate(row.asText(cell), LONGEST_CELL, "..."));
    }
    return cells;
  }
}
