package io.sheetberg.expect;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.FeedRules.Every;
import io.sheetberg.contract.FeedRules.Expect;
import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.ColumnTexts;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.values.Period;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** What has come for a table: for each sender, the first days of the slots that it has filled. */
final class FilledSlots {
  /** The one sender of a table without {@code for_each}. */
  static final String ANYONE = "";

  /** A data file never changes, so a running job reads only the new ones. */
  private static final Cache<List<Object>, Set<List<@Nullable String>>> BY_DATA_FILE =
      CacheBuilder.newBuilder().softValues().expireAfterAccess(Duration.ofHours(3)).build();

  private final Every every;
  private final Supplier<Map<String, Period>> daysModified;
  private final Map<String, Set<LocalDate>> slots = new TreeMap<>();

  private FilledSlots(Warehouse warehouse, Every every) {
    this.every = every;
    this.daysModified = Suppliers.memoize(() -> daysModified(warehouse));
  }

  /** A sheet without valid records counts too, unless only those could say who sent it. */
  static Map<String, Set<LocalDate>> bySender(
      Warehouse warehouse, Contract contract, Expect expect) {
    FilledSlots filled = new FilledSlots(warehouse, expect.every());
    String forEach = expect.forEach();
    Set<String> known = new HashSet<>(Set.of(ANYONE));
    if (forEach != null) {
      for (List<@Nullable String> rows :
          distinct(KeyedTables.allRecords(warehouse, contract.table()), forEach)) {
        String sender = rows.get(0);
        if (sender != null) {
          filled.add(sender, rows.get(1), rows.get(2));
        }
      }
      known.addAll(filled.slots.keySet());
      Optional.ofNullable(contract.columns().get(forEach))
          .ifPresent(column -> known.addAll(column.allowed()));
    }
    for (List<@Nullable String> sheet : sheets(warehouse)) {
      if (contract.table().equals(sheet.get(0))) {
        String sender =
            forEach == null
                ? ANYONE
                : contract.valuesInPath(String.valueOf(sheet.get(2))).get(forEach);
        if (sender != null && known.contains(sender)) {
          filled.add(sender, sheet.get(1), sheet.get(2));
        }
      }
    }
    return filled.slots;
  }

  /** The table, period and file of each sheet that came, also if a newer file has replaced it. */
  private static Set<List<@Nullable String>> sheets(Warehouse warehouse) {
    Set<List<@Nullable String>> sheets =
        distinct(warehouse.table(AuditTables.SHEETS.table()), "table_name");
    for (FileEntry entry : LedgerTable.withStatus(warehouse, FileStatus.SUPERSEDED::equals)) {
      entry
          .contributions()
          .forEach(
              given ->
                  given
                      .sheets()
                      .forEach(
                          sheet ->
                              sheets.add(
                                  Arrays.asList(given.table(), sheet.period(), entry.path()))));
    }
    return sheets;
  }

  /** Each combination of a column's value, the period and the file. */
  private static Set<List<@Nullable String>> distinct(Optional<Table> table, String column) {
    Set<List<@Nullable String>> rows = new HashSet<>();
    for (Table found : table.stream().toList()) {
      for (FileScanTask task : TableRows.plan(found)) {
        List<Object> key = List.of(task.file().location(), task.deletes().size(), column);
        rows.addAll(BY_DATA_FILE.asMap().computeIfAbsent(key, unused -> read(found, task, column)));
      }
    }
    return rows;
  }

  private static Set<List<@Nullable String>> read(Table table, FileScanTask task, String column) {
    Set<List<@Nullable String>> rows = new HashSet<>();
    ColumnTexts.read(table, task, List.of(column, Lineage.PERIOD, Lineage.FILE), rows::add);
    return rows;
  }

  /** A file for a quarter fills its three months. One without a period counts for when it came. */
  private void add(String sender, @Nullable String stated, @Nullable String file) {
    Period period = stated == null ? daysModified.get().get(file) : Period.parse(stated);
    if (period == null) {
      return;
    }
    boolean isOneYear = every == Every.YEAR && period.kind() == Period.Kind.FISCAL_YEAR;
    LocalDate first = isOneYear ? period.end() : period.start();
    Set<LocalDate> starts = slots.computeIfAbsent(sender, unused -> new HashSet<>());
    first
        .datesUntil(period.end().plusDays(1))
        .forEach(day -> starts.add(Slot.containing(every, day).start()));
  }

  private static Map<String, Period> daysModified(Warehouse warehouse) {
    Map<String, Period> days = new HashMap<>();
    ColumnTexts.read(
        warehouse.table(AuditTables.FILES.table()).orElseThrow(),
        Expressions.alwaysTrue(),
        List.of(Lineage.FILE, "modified_at"),
        row ->
            days.put(
                String.valueOf(row.get(0)),
                Period.day(LocalDate.parse(String.valueOf(row.get(1)).substring(0, 10)))));
    return days;
  }
}
