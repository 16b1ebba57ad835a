package io.sheetberg.purge;

import com.google.common.collect.FluentIterable;
import io.sheetberg.archive.Archive;
import io.sheetberg.archive.VersionTrail;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.support.SetupException;
import io.sheetberg.values.ContainerPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.Table;

/**
 * Erases a file from the warehouse: its rows, its events, the snapshots that had them, and its
 * archived bytes. Only its path and hashes stay, in the ledger, so that it is not loaded again.
 * Each step can be repeated, so a purge that was cut short is finished by running it again.
 */
public record Purge(Warehouse warehouse, Coordinator coordinator, Config config) {
  /**
   * What a purge did.
   *
   * @param changed the entries that changed
   * @param tables those that lost their older snapshots
   * @param leftovers for each place that still has the file's content, what to do about it
   */
  public record Result(
      List<FileEntry> changed, int versions, List<String> tables, List<String> leftovers) {}

  public Result run(String path) {
    Optional<String> container =
        ContainerPaths.outermost(path).stream()
            .filter(other -> coordinator.ledger().entry(other).isPresent())
            .findFirst();
    if (container.isPresent()) {
      throw new SetupException(
          "%s is inside %s, whose archived bytes would still have it. Purge that instead."
              .formatted(path, container.get()));
    }
    List<FileEntry> changed = new ArrayList<>(coordinator.retract(config, path));
    Archive archive = new Archive(warehouse);
    Set<String> paths = withMembersAndFormerPaths(path);
    changed.addAll(coordinator.forgetEvents(config, path, paths));

    List<String> leftovers = new ArrayList<>();
    Set<String> versions = new TreeSet<>();
    Ledger ledger = coordinator.ledger();
    for (String each : paths) {
      versions.addAll(new VersionTrail(warehouse.store()).all(ledger.entry(each).orElseThrow()));
    }
    for (FileEntry other : othersInUse(paths, ledger)) {
      if (versions.removeAll(VersionTrail.present(other))) {
        leftovers.add(other.path() + " has the same bytes, so they stay. Purge it too.");
      }
    }
    int erased = 0;
    for (String sha256 : versions) {
      erased += archive.erase(sha256) ? 1 : 0;
    }
    return new Result(changed, erased, expireSnapshots(paths, leftovers), leftovers);
  }

  private Set<String> withMembersAndFormerPaths(String path) {
    Ledger ledger = coordinator.ledger();
    Set<String> paths = new TreeSet<>(Set.of(path));
    VersionTrail.present(ledger.entry(path).orElseThrow()).stream()
        .flatMap(ledger::withBytes)
        .filter(entry -> entry.status() == FileStatus.MOVED)
        .forEach(entry -> paths.add(entry.path()));
    for (String container : List.copyOf(paths)) {
      ledger.membersOf(container).forEach(member -> paths.add(member.path()));
    }
    return paths;
  }

  /** The files that may yet be read from the archive. */
  private static Iterable<FileEntry> othersInUse(Set<String> purged, Ledger ledger) {
    return FluentIterable.from(ledger.paths())
        .filter(other -> !purged.contains(other))
        .transform(other -> ledger.entry(other).orElseThrow())
        .filter(entry -> entry.status() != FileStatus.RETRACTED);
  }

  private List<String> expireSnapshots(Set<String> paths, List<String> leftovers) {
    List<String> expired = new ArrayList<>();
    for (String name : warehouse.tableNames()) {
      Table table = warehouse.ownTable(name).orElse(null);
      if (table != null && OldSnapshots.expire(table, paths)) {
        expired.add(name);
        if (OldSnapshots.areKept(table)) {
          leftovers.add(
              "A branch or tag of table " + name + " keeps old rows. Drop it, and purge again.");
        }
      }
    }
    return expired;
  }
}
