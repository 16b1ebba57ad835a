package io.sheetberg.coordinator;

import com.google.common.collect.Comparators;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.ledger.AcceptedVersion;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.FileStatus;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.TableContribution;
import io.sheetberg.load.RecordTables;
import io.sheetberg.load.TableCache;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/**
 * Under an overwrite mode, gives each partition of a table to the newest version that claims it;
 * under {@code overwrite} the table is one partition. The ledger keeps the losers' claims, so the
 * result does not depend on the order of loading, and a runner-up returns when the winner goes.
 */
final class OverwriteResolver {
  private static final Comparator<PartitionClaim> NEWEST_FIRST =
      Comparator.comparing(
              PartitionClaim::period, Comparators.emptiesFirst(Comparator.<Period>naturalOrder()))
          .thenComparingLong(claim -> claim.version().file().modifiedAt())
          .thenComparingLong(claim -> SourceName.of(claim.path()).revisionRank())
          .thenComparing(PartitionClaim::path)
          .thenComparingInt(PartitionClaim::index)
          .reversed();

  private final String table;
  private final List<String> partitionBy;
  private final Ledger ledger;
  private final LedgerEdits edits;

  private record PartitionClaim(
      String path,
      int index,
      AcceptedVersion version,
      TableContribution contribution,
      Optional<Period> period) {}

  OverwriteResolver(String table, Config config, Ledger ledger, LedgerEdits edits) {
    this.table = table;
    this.partitionBy = RecordTables.contestedBy(table, config);
    this.ledger = ledger;
    this.edits = edits;
  }

  /**
   * @param reload stages a path's rows afresh, or says that it cannot
   */
  void resolve(TableCache tables, Predicate<String> reload) {
    tables.table(table).ifPresent(this::recount);
    Set<String> unloadable = new HashSet<>();
    for (Optional<String> wanted = assignPartitions(unloadable);
        wanted.isPresent();
        wanted = assignPartitions(unloadable)) {
      if (!reload.test(wanted.get())) {
        unloadable.add(wanted.get());
      }
    }
  }

  /**
   * Awards the partitions, stopping at the first path whose rows must be staged afresh for that.
   */
  private Optional<String> assignPartitions(Set<String> unloadable) {
    Set<String> taken = new HashSet<>();
    for (PartitionClaim claim : claims()) {
      TableContribution contribution = claim.contribution();
      Set<String> lost =
          new HashSet<>(unloadable.contains(claim.path()) ? contribution.lost() : Set.of());
      for (String key : contribution.partitions().keySet()) {
        if (!lost.contains(key) && !taken.add(key)) {
          lost.add(key);
        }
      }
      if (lost.equals(contribution.lost())) {
        continue;
      }
      if (needsStaging(claim, lost) && !unloadable.contains(claim.path())) {
        return Optional.of(claim.path());
      }
      change(claim, unused -> contribution.losing(lost));
    }
    return Optional.empty();
  }

  /** Invalid rows do not say which of a path's versions they came from, so one cannot go alone. */
  private boolean needsStaging(PartitionClaim claim, Set<String> lost) {
    boolean regains = !lost.containsAll(claim.contribution().lost());
    boolean leavesOthers =
        !claim.contribution().losing(lost).isShown() && entry(claim).versions().size() > 1;
    return !edits.isStaged(claim.path(), claim.version()) && (regains || leavesOthers);
  }

  /** Files loaded before the contract had these partitions claim those in which they have rows. */
  private void recount(Table existing) {
    List<PartitionClaim> outdated =
        claims().stream()
            .filter(claim -> !claim.contribution().partitionBy().equals(partitionBy))
            .toList();
    if (outdated.isEmpty()) {
      return;
    }
    Map<String, Map<String, Long>> counts = count(existing);
    for (PartitionClaim claim : outdated) {
      // A path's rows are counted once, for its last version that has any.
      Map<String, Long> own = claim.contribution().isShown() ? counts.remove(claim.path()) : null;
      TableContribution contribution =
          claim.contribution().partitioned(partitionBy, own == null ? Map.of() : own, Set.of());
      change(
          claim, unused -> claim.contribution().isShown() ? contribution : contribution.hidden());
    }
  }

  private Map<String, Map<String, Long>> count(Table existing) {
    List<String> columns = new ArrayList<>(partitionBy);
    columns.add(Lineage.FILE);
    Schema projection = existing.schema().select(columns);
    RowData.FieldGetter source = TableRows.getter(projection, Lineage.FILE);
    Function<RowData, String> key = RowSelection.partitionKey(projection, partitionBy);
    Map<String, Map<String, Long>> counts = new HashMap<>();
    for (FileScanTask task : TableRows.plan(existing, Expressions.alwaysTrue())) {
      TableRows.read(
          existing,
          task,
          projection,
          row ->
              counts
                  .computeIfAbsent(
                      String.valueOf(source.getFieldOrNull(row)), unused -> new TreeMap<>())
                  .merge(key.apply(row), 1L, Long::sum));
    }
    return counts;
  }

  private List<PartitionClaim> claims() {
    List<PartitionClaim> claims = new ArrayList<>();
    for (FileEntry entry : ledger.contributingTo(table).toList()) {
      boolean isRevised =
          entry.status() == FileStatus.SUPERSEDED && entry.verdict().waitsFor() != null;
      for (int index = 0; index < entry.versions().size() && !isRevised; index++) {
        AcceptedVersion version = entry.versions().get(index);
        Optional<TableContribution> contribution = version.contribution(table);
        if (contribution.isPresent()) {
          claims.add(
              new PartitionClaim(
                  entry.path(),
                  index,
                  version,
                  contribution.get(),
                  VersionPeriods.latest(version)));
        }
      }
    }
    claims.sort(NEWEST_FIRST);
    return claims;
  }

  private void change(PartitionClaim claim, UnaryOperator<TableContribution> change) {
    FileEntry entry = entry(claim);
    List<AcceptedVersion> versions = new ArrayList<>(entry.versions());
    versions.set(
        claim.index(),
        versions
            .get(claim.index())
            .mapContributions(
                contribution ->
                    contribution.table().equals(table)
                        ? change.apply(contribution)
                        : contribution));
    FileEntry changed = entry.withVersions(versions);
    if (entry.status() == FileStatus.LOADED || entry.status() == FileStatus.SUPERSEDED) {
      changed =
          changed.with(
              changed.shownVersions().isEmpty()
                  ? new FileEntry.Verdict(
                      FileStatus.SUPERSEDED, "A newer file stands in table " + table + ".", null)
                  : FileEntry.Verdict.LOADED);
    }
    edits.put(changed);
  }

  private FileEntry entry(PartitionClaim claim) {
    return ledger.entry(claim.path()).orElseThrow();
  }
}
