package io.sheetberg.ledger;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.support.Json;
import io.sheetberg.values.ContainerPaths;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.h2.mvstore.MVMap;

/**
 * The coordinator's copy of the ledger: the entries last used in memory, and the rest on the local
 * disk. For one thread.
 */
public final class Ledger implements AutoCloseable {
  private static final int MOST_IN_MEMORY = 1_000;

  private final DiskMaps disk = new DiskMaps();
  private final MVMap<String, byte[]> stored = disk.map("entries");
  private final LedgerIndex index = new LedgerIndex(disk);

  /** In the order of use. */
  private final Map<String, CachedEntry> recent = new LinkedHashMap<>(16, 0.75f, true);

  private long generation;

  private record CachedEntry(FileEntry entry, boolean isStored) {}

  /** Catches up with the warehouse. */
  public Ledger refresh(Warehouse warehouse) {
    generation = LedgerTable.readEntries(warehouse, generation, this::put);
    return this;
  }

  public long generation() {
    return generation;
  }

  /** Notes that the entries put since the last refresh are now committed. */
  public void advance() {
    generation++;
  }

  public Optional<FileEntry> entry(String path) {
    CachedEntry known = recent.get(path);
    byte[] json = known == null ? stored.get(path) : null;
    if (json != null) {
      known = new CachedEntry(Json.read(json, FileEntry.class), true);
      remember(known);
    }
    return Optional.ofNullable(known).map(CachedEntry::entry);
  }

  public void put(FileEntry entry) {
    index.update(entry.path(), entry(entry.path()).orElse(null), entry);
    remember(new CachedEntry(entry, false));
  }

  /** Takes back the first entry of a path, which was put and not committed. */
  public void forget(String path) {
    index.update(path, entry(path).orElse(null), null);
    recent.remove(path);
    stored.remove(path);
  }

  /** Every path, in order. */
  public List<String> paths() {
    return Stream.concat(stored.keySet().stream(), recent.keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** The entries of all that a zip or an e-mail at this path has ever held, in order. */
  public List<FileEntry> membersOf(String container) {
    Set<String> paths = new TreeSet<>();
    for (String prefix : ContainerPaths.prefixes(container)) {
      stored.cursor(prefix, prefix + Character.MAX_VALUE, false).forEachRemaining(paths::add);
      recent.keySet().stream().filter(path -> path.startsWith(prefix)).forEach(paths::add);
    }
    return entries(paths.stream()).toList();
  }

  public Stream<FileEntry> contributingTo(String table) {
    return entries(index.contributingTo(table));
  }

  public Stream<FileEntry> withBytes(String sha256) {
    return entries(index.withBytes(sha256));
  }

  public Stream<FileEntry> inFamilyOf(String path) {
    return entries(index.inFamilyOf(path));
  }

  /**
   * Files that may share records with a contribution: a bounded number, however large the table.
   */
  public Stream<FileEntry> near(TableContribution contribution) {
    return entries(index.near(contribution));
  }

  /** A few files that stand for the units of a contribution's table. */
  public Stream<FileEntry> withUnitsOf(TableContribution contribution) {
    return entries(index.withUnitsOf(contribution));
  }

  /** The files whose verdict or placement rests on a path. */
  public Stream<FileEntry> restingOn(String path) {
    return entries(index.restingOn(path));
  }

  /** The files that have rows in a partition. Once a commit is decided, that is one at most. */
  public Stream<FileEntry> holding(String table, String partition) {
    return entries(partitionsOf(table).holding(table, partition));
  }

  /** The files that have or would have rows in a partition, the newest first. */
  public Stream<FileEntry> claiming(String table, String partition) {
    return entries(partitionsOf(table).claiming(table, partition));
  }

  /** A table's files whose partitions were counted by other columns than these. */
  public Stream<FileEntry> partitionedOtherwise(String table, List<String> columns) {
    return entries(partitionsOf(table).partitionedOtherwise(table, columns));
  }

  @Override
  public void close() {
    disk.close();
  }

  private LedgerIndex partitionsOf(String table) {
    if (index.startsOnPartitionsOf(table)) {
      contributingTo(table).forEach(index::addPartitions);
    }
    return index;
  }

  private Stream<FileEntry> entries(Stream<String> paths) {
    return paths.flatMap(path -> entry(path).stream());
  }

  private void remember(CachedEntry used) {
    recent.put(used.entry().path(), used);
    if (recent.size() > MOST_IN_MEMORY) {
      Iterator<CachedEntry> byAge = recent.values().iterator();
      CachedEntry eldest = byAge.next();
      byAge.remove();
      if (!eldest.isStored()) {
        stored.put(eldest.entry().path(), Json.write(eldest.entry()));
      }
    }
  }
}
