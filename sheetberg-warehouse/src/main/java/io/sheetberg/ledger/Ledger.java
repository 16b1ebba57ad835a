package io.sheetberg.ledger;

import io.sheetberg.lake.catalog.Warehouse;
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
 * disk. Searches may name a file that no longer matches, so callers look at the entries themselves.
 * For one thread.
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
    CachedEntry before = recent.get(entry.path());
    index.add(entry, before == null ? List.of() : before.entry().versions());
    remember(new CachedEntry(entry, false));
  }

  /** Takes back the first entry of a path, which was put and not committed. */
  public void forget(String path) {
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
    return entries(List.copyOf(paths)).toList();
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
   * Files of a table that may share a sheet's records: of its period, or a wider or narrower one.
   */
  public Stream<FileEntry> near(TableContribution contribution, SheetFingerprint sheet) {
    return entries(index.near(contribution, sheet));
  }

  public List<FileEntry> waitingFor(String path) {
    return entries(index.waitingFor(path))
        .filter(entry -> path.equals(entry.verdict().waitsFor()))
        .toList();
  }

  @Override
  public void close() {
    disk.close();
  }

  private Stream<FileEntry> entries(List<String> paths) {
    return paths.stream().flatMap(path -> entry(path).stream());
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
