package io.sheetberg.coordinator.plan;

import com.google.common.collect.Sets;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.rules.RepeatPolicy;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/**
 * Under an overwrite mode, gives each partition of a table to the newest version that claims it;
 * under {@code overwrite} the table is one partition. The ledger keeps the losers' claims, so the
 * result does not depend on the order of loading, and a runner-up returns when the winner goes.
 * Only the partitions of the files that a generation changes are looked at.
 */
final class OverwriteResolver {
  private static final Comparator<PartitionClaim> NEWEST_FIRST =
      Comparator.comparing(PartitionClaim::recency)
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
      String recency) {}

  private OverwriteResolver(String table, Config config, Ledger ledger, LedgerEdits edits) {
    this.table = table;
    this.partitionBy = RecordTables.contestedBy(table, config);
    this.ledger = ledger;
    this.edits = edits;
  }

  /**
   * Resolves each overwritten table that the edits touch.
   *
   * @param reload stages a path's rows afresh, or says that it cannot
   */
  static void resolveAll(
      Config config,
      Ledger ledger,
      LedgerEdits edits,
      TableCache tables,
      Predicate<String> reload) {
    edited(edits)
        .map(TableContribution::table)
        .distinct()
        .filter(table -> RepeatPolicy.of(table, config).overwrites())
        .sorted()
        .toList()
        .forEach(
            table -> new OverwriteResolver(table, config, ledger, edits).resolve(tables, reload));
  }

  /** What the edited files gave before, and what they give now. */
  private static Stream<TableContribution> edited(LedgerEdits edits) {
    return edits.all().stream()
        .flatMap(
            edit -> Stream.concat(Stream.ofNullable(edit.before), Stream.of(edits.after(edit))))
        .flatMap(FileEntry::contributions);
  }

  private void resolve(TableCache tables, Predicate<String> reload) {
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
   * Assigns the partitions, stopping at the first path whose rows must be staged afresh for that.
   */
  private Optional<String> assignPartitions(Set<String> unloadable) {
    Set<String> open =
        edited(edits)
            .filter(contribution -> contribution.table().equals(table))
            .flatMap(contribution -> contribution.partitions().keySet().stream())
            .collect(Collectors.toSet());
    Map<String, String> winners = new HashMap<>();
    for (PartitionClaim claim : claims(open.stream().flatMap(key -> rivals(key, unloadable)))) {
      TableContribution contribution = claim.contribution();
      Set<String> lost = new TreeSet<>(contribution.lost());
      for (String key : Sets.intersection(contribution.partitions().keySet(), open)) {
        if (winners.containsKey(key)) {
          lost.add(key);
        } else if (!unloadable.contains(claim.path()) || !lost.contains(key)) {
          winners.put(key, claim.path());
          lost.remove(key);
        }
      }
      if (lost.equals(contribution.lost())) {
        continue;
      }
      if (needsStaging(claim, lost) && !unloadable.contains(claim.path())) {
        return Optional.of(claim.path());
      }
      change(claim, unused -> contribution.losing(lost));
      Sets.difference(lost, contribution.lost()).stream()
          .map(winners::get)
          .filter(winner -> !claim.path().equals(winner))
          .findFirst()
          .ifPresent(winner -> reportSuperseded(claim, winner, contribution.losing(lost)));
    }
    return Optional.empty();
  }

  /** The files that have rows in a partition, and the newest that can have them. */
  private Stream<FileEntry> rivals(String partition, Set<String> unloadable) {
    Optional<FileEntry> newest =
        ledger
            .claiming(table, partition)
            .filter(entry -> !isRevised(entry) && !unloadable.contains(entry.path()))
            .findFirst();
    return Stream.concat(ledger.holding(table, partition), newest.stream());
  }

  private void reportSuperseded(PartitionClaim claim, String winner, TableContribution left) {
    String message =
        "%s, which is newer, has taken its place in %stable %s."
            .formatted(winner, left.isShown() ? "some partitions of " : "", table);
    edits.report(claim.path(), List.of(CautionKind.FILE_SUPERSEDED.event(table, null, message)));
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
        claims(ledger.partitionedOtherwise(table, partitionBy)).stream()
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
    TableRows.read(
        existing,
        Expressions.alwaysTrue(),
        projection,
        row ->
            counts
                .computeIfAbsent(
                    String.valueOf(source.getFieldOrNull(row)), unused -> new TreeMap<>())
                .merge(key.apply(row), 1L, Long::sum));
    return counts;
  }

  private List<PartitionClaim> claims(Stream<FileEntry> entries) {
    List<PartitionClaim> claims = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (FileEntry entry : entries.filter(found -> seen.add(found.path())).toList()) {
      for (int index = 0; index < entry.versions().size() && !isRevised(entry); index++) {
        AcceptedVersion version = entry.versions().get(index);
        Optional<TableContribution> contribution = version.contribution(table);
        if (contribution.isPresent()) {
          claims.add(
              new PartitionClaim(
                  entry.path(), index, version, contribution.get(), version.recency()));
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

  /** A revision that a later one has superseded claims nothing. */
  private static boolean isRevised(FileEntry entry) {
    return entry.status() == FileStatus.SUPERSEDED && entry.verdict().waitsFor() != null;
  }

  private FileEntry entry(PartitionClaim claim) {
    return edits.entry(claim.path());
  }
}
