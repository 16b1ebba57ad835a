package io.sheetberg.ledger;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/** Finds paths by what their entries have, so that no decision reads a whole table's entries. */
final class LedgerIndex {
  private static final int MOST_NEIGHBOURS = 64;

  /** Keys of a kind, a value and a path, so that a value's paths lie together, in order. */
  private final MVMap<String, Boolean> members;

  /** The latest paths under each of the {@link NeighbourKeys}. */
  private final MVMap<Long, String[]> neighbours;

  /** The tables whose partitions have been asked about. Only theirs are indexed. */
  private final Set<String> overwritten = new HashSet<>();

  LedgerIndex(DiskMaps disk) {
    members = disk.map("members");
    neighbours = disk.map("neighbours");
  }

  /** Follows the change of a path's entry. Null stands for no entry. */
  void update(String path, @Nullable FileEntry before, @Nullable FileEntry after) {
    replaceMembers(verdictKeys(before), verdictKeys(after));
    List<AcceptedVersion> old = before == null ? List.of() : before.versions();
    List<AcceptedVersion> versions = after == null ? List.of() : after.versions();
    if (old.equals(versions)) {
      return;
    }
    replaceMembers(versionKeys(old), versionKeys(versions));
    Set<Long> oldKeys = NeighbourKeys.of(old);
    Set<Long> keys = NeighbourKeys.of(versions);
    for (long key : Sets.symmetricDifference(oldKeys, keys)) {
      Stream<String> others = latest(key).stream().filter(other -> !other.equals(path));
      Stream<String> all = keys.contains(key) ? Stream.concat(Stream.of(path), others) : others;
      neighbours.put(key, all.limit(MOST_NEIGHBOURS).toArray(String[]::new));
    }
    for (AcceptedVersion version : versions) {
      for (TableContribution contribution : version.contributions()) {
        contribution.sheets().stream()
            .flatMap(sheet -> sheet.span().stream())
            .forEach(
                span ->
                    members.putIfAbsent(prefix("kinds", contribution.table()) + span.kind(), true));
      }
    }
  }

  /** Starts to index a table's partitions. If it returns true, add the table's entries. */
  boolean startsOnPartitionsOf(String table) {
    return overwritten.add(table);
  }

  void addPartitions(FileEntry entry) {
    replaceMembers(Set.of(), versionKeys(entry.versions()));
  }

  Stream<String> contributingTo(String table) {
    return members("table", table);
  }

  Stream<String> withBytes(String sha256) {
    return members("bytes", sha256);
  }

  Stream<String> inFamilyOf(String path) {
    return members("family", SourceName.of(path).family());
  }

  Stream<String> restingOn(String path) {
    return Stream.concat(members("waits", path), members("rests", path)).distinct();
  }

  Stream<String> holding(String table, String partition) {
    return members("holds", table + '\0' + partition);
  }

  /** The newest first. */
  Stream<String> claiming(String table, String partition) {
    String prefix = prefix("claims", table + '\0' + partition);
    return Streams.stream(members.keyIteratorReverse(prefix + Character.MAX_VALUE))
        .takeWhile(key -> key.startsWith(prefix))
        .map(key -> key.substring(key.indexOf('\0', prefix.length()) + 1));
  }

  Stream<String> partitionedOtherwise(String table, List<String> columns) {
    String all = prefix("partitioning", table);
    String own = all + columns + '\0';
    Stream<String> before = keys(all, all).takeWhile(key -> key.compareTo(own) < 0);
    return Stream.concat(before, keys(own + Character.MAX_VALUE, all))
        .map(key -> key.substring(key.indexOf('\0', all.length()) + 1));
  }

  Stream<String> near(TableContribution contribution) {
    String table = contribution.table();
    LongStream keys = NeighbourKeys.ofDigests(contribution);
    Optional<Period.Kind> finest =
        members("kinds", table).map(Period.Kind::valueOf).sorted().findFirst();
    LongStream ofSheets =
        contribution.sheets().stream()
            .flatMapToLong(
                sheet ->
                    NeighbourKeys.ofPeriod(
                        table,
                        sheet,
                        sheet
                            .span()
                            .filter(
                                span ->
                                    finest
                                        .filter(kind -> kind.compareTo(span.kind()) < 0)
                                        .isPresent())
                            .isPresent(),
                        latest(NeighbourKeys.period(table, sheet)).size() == MOST_NEIGHBOURS));
    return LongStream.concat(keys, ofSheets)
        .mapToObj(this::latest)
        .flatMap(List::stream)
        .distinct()
        .sorted();
  }

  /** The latest files of the table, and the latest that state each of its columns' units. */
  Stream<String> withUnitsOf(TableContribution contribution) {
    return NeighbourKeys.ofUnits(contribution)
        .mapToObj(this::latest)
        // One of the two may be an earlier version of the file itself.
        .flatMap(paths -> paths.stream().limit(2))
        .distinct();
  }

  private static Set<String> verdictKeys(@Nullable FileEntry entry) {
    Set<String> keys = new HashSet<>();
    if (entry != null && entry.status() != FileStatus.MOVED) {
      // A version that has not loaded is indexed too, since it can move or be copied.
      String sha256 = entry.latest().file().sha256();
      Stream.concat(entry.versions().stream().map(AcceptedVersion::sha256), Stream.of(sha256))
          .filter(Objects::nonNull)
          .forEach(bytes -> keys.add(prefix("bytes", bytes) + entry.path()));
      if (entry.verdict().waitsFor() != null) {
        keys.add(prefix("waits", entry.verdict().waitsFor()) + entry.path());
      }
    }
    return keys;
  }

  private Set<String> versionKeys(List<AcceptedVersion> versions) {
    Set<String> keys = new HashSet<>();
    for (AcceptedVersion version : versions) {
      String path = version.file().path();
      keys.add(prefix("family", SourceName.of(path).family()) + path);
      version
          .file()
          .placement()
          .restsOn()
          .forEach(other -> keys.add(prefix("rests", other) + path));
      for (TableContribution contribution : version.contributions()) {
        String table = contribution.table();
        keys.add(prefix("table", table) + path);
        if (overwritten.contains(table)) {
          keys.add(prefix("partitioning", table) + contribution.partitionBy() + '\0' + path);
          String rank = version.recency() + '\0' + path;
          contribution
              .partitions()
              .keySet()
              .forEach(key -> keys.add(prefix("claims", table + '\0' + key) + rank));
          contribution.shown().forEach(key -> keys.add(prefix("holds", table + '\0' + key) + path));
        }
      }
    }
    return keys;
  }

  private void replaceMembers(Set<String> before, Set<String> after) {
    Sets.difference(before, after).forEach(members::remove);
    Sets.difference(after, before).forEach(key -> members.put(key, true));
  }

  private List<String> latest(long key) {
    String[] paths = neighbours.get(key);
    return paths == null ? List.of() : Arrays.asList(paths);
  }

  private Stream<String> members(String kind, String value) {
    String prefix = prefix(kind, value);
    return keys(prefix, prefix).map(key -> key.substring(prefix.length()));
  }

  private Stream<String> keys(String from, String prefix) {
    return Streams.stream(members.keyIterator(from)).takeWhile(key -> key.startsWith(prefix));
  }

  private static String prefix(String kind, String value) {
    return kind + '\0' + value + '\0';
  }
}
