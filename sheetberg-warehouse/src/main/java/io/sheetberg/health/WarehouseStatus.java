package io.sheetberg.health;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.LedgerTable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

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
    Overview overview = new Overview();
    List<CautionCheck> checks = Cautions.checks(warehouse, config);
    long generation =
        LedgerTable.readEntries(
            warehouse,
            0,
            entry -> {
              overview.add(entry);
              checks.forEach(check -> check.add(entry));
              entries.accept(entry);
            });
    List<Caution> cautions =
        checks.stream()
            .flatMap(check -> check.cautions(overview).stream())
            .sorted(Comparator.comparing(Caution::kind).thenComparing(Caution::text))
            .toList();
    return new WarehouseStatus(generation, overview, cautions);
  }

  /** The cautions that bear on any of these tables. */
  public List<Caution> cautionsOf(Collection<String> tables) {
    return cautions.stream()
        .filter(caution -> caution.table() != null && tables.contains(caution.table()))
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
