package io.sheetberg.ledger;

import com.google.common.hash.Hashing;
import io.sheetberg.lake.Warehouse;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The ledger in memory, with an index that finds the files that a new one may repeat. The index may
 * name a file that no longer matches: callers look at the entries themselves.
 */
public final class Ledger {
  /**
   * A table that repeats half of another shares one of its eight smallest hashes, 255 times in 256.
   */
  private static final int INDEXED_HASHES = 8;

  private static final int MOST_UNDER_A_KEY = 64;

  private final Map<String, FileEntry> entries = new HashMap<>();
  private final Map<Long, List<String>> index = new HashMap<>();
  private long generation;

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
    return Optional.ofNullable(entries.get(path));
  }

  public Collection<FileEntry> entries() {
    return entries.values();
  }

  public void put(FileEntry entry) {
    String path = entry.path();
    entries.put(path, entry);
    for (Version version : entry.versions()) {
      add(key("bytes", version.sha256()), path);
      add(key("family", SourceName.of(path).family()), path);
      for (Feed feed : version.feeds()) {
        for (Part part : feed.parts()) {
          long group = group(feed, part);
          add(group, path);
          for (int hash : part.sketch().smallest(INDEXED_HASHES)) {
            add(group + hash, path);
          }
        }
      }
    }
  }

  /** Takes back the first entry of a path, which was put and not committed. */
  public void forget(String path) {
    entries.remove(path);
  }

  public List<FileEntry> withBytes(String sha256) {
    return find(Stream.of(key("bytes", sha256)));
  }

  public List<FileEntry> inFamilyOf(String path) {
    return find(Stream.of(key("family", SourceName.of(path).family())));
  }

  public List<FileEntry> waitingFor(String path) {
    return entries.values().stream()
        .filter(entry -> path.equals(entry.verdict().waitsFor()))
        .sorted(Comparator.comparing(FileEntry::path))
        .toList();
  }

  /** The latest files in a part's table and period, and older ones that share a record with it. */
  public List<FileEntry> near(Feed feed, Part part) {
    long group = group(feed, part);
    return find(
        Stream.concat(
            Stream.of(group),
            Arrays.stream(part.sketch().smallest(Integer.MAX_VALUE))
                .mapToObj(hash -> group + hash)));
  }

  private List<FileEntry> find(Stream<Long> keys) {
    return keys.map(index::get)
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .distinct()
        .sorted()
        .map(entries::get)
        .filter(Objects::nonNull)
        .toList();
  }

  private void add(long key, String path) {
    List<String> paths = index.computeIfAbsent(key, unused -> new ArrayList<>(1));
    if (!paths.contains(path)) {
      if (paths.size() == MOST_UNDER_A_KEY) {
        paths.remove(0);
      }
      paths.add(path);
    }
  }

  private static long group(Feed feed, Part part) {
    return key(feed.table(), String.valueOf(part.period()));
  }

  private static long key(String kind, String value) {
    return Hashing.farmHashFingerprint64().hashUnencodedChars(kind + "/" + value).asLong();
  }
}
