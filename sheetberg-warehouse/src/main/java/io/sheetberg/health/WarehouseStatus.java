package io.sheetberg.health;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.FileEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;

/**
 * The state of a whole warehouse: what {@code status}, the report, {@code mcp} and {@code
 * ingest_health} all show.
 *
 * @param generation the last commit that it includes
 * @param cautions the gravest kind first
 */
public record WarehouseStatus(long generation, Overview overview, List<Caution> cautions) {
  public static WarehouseStatus read(Warehouse warehouse, Config config) {
    return read(warehouse, config, entry -> {});
  }

  /** Also hands over each entry of the ledger, for a caller that would otherwise read it again. */
  public static WarehouseStatus read(
      Warehouse warehouse, Config config, Consumer<FileEntry> entries) {
    return read(warehouse, config, Cautions.checks(warehouse, config), entries);
  }

  /** Also looks for each table's files, which takes longer. */
  public static WarehouseStatus readAndCheck(Warehouse warehouse, Config config) {
    List<CautionCheck> checks = new ArrayList<>(Cautions.checks(warehouse, config));
    checks.add(new LostFiles(warehouse));
    return read(warehouse, config, checks, entry -> {});
  }

  private static WarehouseStatus read(
      Warehouse warehouse, Config config, List<CautionCheck> checks, Consumer<FileEntry> entries) {
    Overview overview = new Overview();
    long generation =
        LedgerTable.readEntries(
            warehouse,
            0,
            entry -> {
              overview.add(entry);
              checks.forEach(check -> check.add(entry));
              entries.accept(entry);
            });
    config.contracts().values().stream()
        .filter(Contract::isKeyedAcrossFiles)
        .flatMap(contract -> overview.table(contract.table()).stream())
        .forEach(table -> table.setRowsValid(rows(warehouse, table.name())));
    List<Caution> cautions =
        checks.stream()
            .flatMap(check -> cautions(check, overview).stream())
            .distinct()
            .sorted(Comparator.comparing(Caution::kind).thenComparing(Caution::text))
            .toList();
    return new WarehouseStatus(generation, overview, cautions);
  }

  private static List<Caution> cautions(CautionCheck check, Overview overview) {
    try {
      return check.cautions(overview);
    } catch (DamagedTableException damage) {
      return List.of(StuckWarehouse.caution(damage));
    }
  }

  private static long rows(Warehouse warehouse, String table) {
    return warehouse
        .table(table)
        .map(Table::currentSnapshot)
        .map(snapshot -> snapshot.summary().get(SnapshotSummary.TOTAL_RECORDS_PROP))
        .map(Long::valueOf)
        .orElse(0L);
  }

  /** The cautions that bear on any of these tables. */
  public List<Caution> cautionsOf(Collection<String> tables) {
    return cautions.stream()
        .filter(caution -> !Collections.disjoint(tables, caution.tables()))
        .toList();
  }

  /** The files that have a caution of this kind, by path. */
  public List<String> files(CautionKind kind) {
    return cautions.stream()
        .filter(caution -> caution.kind() == kind)
        .flatMap(caution -> Stream.ofNullable(caution.file()))
        .distinct()
        .sorted()
        .toList();
  }
}
