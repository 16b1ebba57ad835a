package io.sheetberg.ledger;

import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.h2.mvstore.MVMap;

/** Finds paths by what their entries have, or once had. Each search gives them in order. */
final class LedgerIndex {
  /** A table with half of another's records has one of its 8 smallest hashes, 255 times in 256. */
  private static final int INDEXED_HASHES = 8;

  private static final int PROBED_HASHES = 128;
  private static final int MOST_NEIGHBOURS = 64;

  /** Keys of a kind, a value and a path, so that a value's paths lie together. */
  private final MVMap<String, Boolean> members;

  /** The latest paths under the hash of a table and period, or of a table, year and record. */
  private final MVMap<Long, String[]> neighbours;

  LedgerIndex(DiskMaps disk) {
    members = disk.map("members");
    neighbours = disk.map("neighbours");
  }

  /**
   * @param indexed versions that need not be added again
   */
  void add(FileEntry entry, List<AcceptedVersion> indexed) {
    String path = entry.path();
    if (entry.verdict().waitsFor() != null) {
      addMember("waits", entry.verdict().waitsFor(), path);
    }
    for (AcceptedVersion version : entry.versions()) {
      if (!indexed.contains(version)) {
        addMember("bytes", version.sha256(), path);
        addMember("family", SourceName.of(path).family(), path);
        version.contributions().forEach(contribution -> add(contribution, path));
      }
    }
  }

  List<String> contributingTo(String table) {
    return members("table", table);
  }

  List<String> withBytes(String sha256) {
    return members("bytes", sha256);
  }

  List<String> inFamilyOf(String path) {
    return members("family", SourceName.of(path).family());
  }

  List<String> waitingFor(String path) {
    return members("waits", path);
  }

  List<String> near(TableContribution contribution, SheetFingerprint sheet) {
    String table = contribution.table();
    long own = periodKey(table, sheet);
    LongStream around =
        sheet.span().stream()
            .flatMap(span -> span.enclosing().stream())
            .mapToLong(period -> key(table, period.toString()));
    LongStream keys = LongStream.concat(LongStream.of(own), around);
    if (hasPeriodsInside(table, sheet)) {
      // A fiscal year's months lie in two years.
      keys = LongStream.concat(keys, recordKeys(table, year(sheet) - 1, sheet, Integer.MAX_VALUE));
      keys = LongStream.concat(keys, recordKeys(table, year(sheet), sheet, Integer.MAX_VALUE));
    } else if (latest(own).size() == MOST_NEIGHBOURS) {
      keys = LongStream.concat(keys, recordKeys(table, year(sheet), sheet, PROBED_HASHES));
    }
    return keys.mapToObj(this::latest).flatMap(List::stream).distinct().sorted().toList();
  }

  private boolean hasPeriodsInside(String table, SheetFingerprint sheet) {
    return sheet.span().stream()
        .anyMatch(
            span ->
                members("kinds", table).stream()
                    .anyMatch(kind -> Period.Kind.valueOf(kind).compareTo(span.kind()) < 0));
  }

  private void add(TableContribution contribution, String path) {
    addMember("table", contribution.table(), path);
    for (SheetFingerprint sheet : contribution.sheets()) {
      sheet.span().ifPresent(span -> addMember("kinds", contribution.table(), span.kind().name()));
      LongStream own = LongStream.of(periodKey(contribution.table(), sheet));
      LongStream records = recordKeys(contribution.table(), year(sheet), sheet, INDEXED_HASHES);
      for (long key : LongStream.concat(own, records).toArray()) {
        List<String> paths = latest(key);
        if (!paths.contains(path)) {
          neighbours.put(
              key,
              Stream.concat(Stream.of(path), paths.stream())
                  .limit(MOST_NEIGHBOURS)
                  .toArray(String[]::new));
        }
      }
    }
  }

  private List<String> latest(long key) {
    String[] paths = neighbours.get(key);
    return paths == null ? List.of() : Arrays.asList(paths);
  }

  private void addMember(String kind, String value, String path) {
    members.putIfAbsent(prefix(kind, value) + path, true);
  }

  private List<String> members(String kind, String value) {
    String prefix = prefix(kind, value);
    return Streams.stream(members.keyIterator(prefix))
        .takeWhile(key -> key.startsWith(prefix))
        .map(key -> key.substring(prefix.length()))
        .toList();
  }

  private static String prefix(String kind, String value) {
    return kind + '\0' + value + '\0';
  }

  private static long periodKey(String table, SheetFingerprint sheet) {
    return key(table, String.valueOf(sheet.period()));
  }

  private static LongStream recordKeys(String table, int year, SheetFingerprint sheet, int hashes) {
    long base = key(table, "records of " + year);
    return Arrays.stream(sheet.sketch().hashes()).limit(hashes).mapToLong(hash -> base + hash);
  }

  private static int year(SheetFingerprint sheet) {
    return sheet.span().map(span -> span.end().getYear()).orElse(0);
  }

  private static long key(String table, String group) {
    return Hashing.farmHashFingerprint64().hashUnencodedChars(table + "/" + group).asLong();
  }
}
