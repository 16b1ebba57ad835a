package io.sheetberg.keyed;

import com.google.common.collect.Comparators;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A feed's editions, from the oldest to the newest. An edition is what one version of a file says
 * of one period. Its rank is its place in that order, counted from 1.
 */
final class Editions {
  /** The rank of a row that no file in the ledger brought, such as one from another engine. */
  private static final int UNKNOWN = 0;

  private static final Comparator<Optional<Period>> BY_PERIOD =
      Comparators.emptiesFirst(Comparator.<Period>naturalOrder());
  private static final Comparator<Edition> OLDEST_FIRST =
      Comparator.comparing(Edition::period, BY_PERIOD)
          .thenComparing(Edition::latestInFile, BY_PERIOD)
          .thenComparingLong(Edition::revision)
          .thenComparingLong(edition -> edition.file().modifiedAt())
          .thenComparing(edition -> edition.file().path());

  private final List<Edition> editions = new ArrayList<>();
  private final Map<List<@Nullable String>, Integer> ranks = new HashMap<>();
  private final List<String> dates = new ArrayList<>();
  private final Map<String, Period> periods = new HashMap<>();
  private final int lastOld;

  private record Edition(
      FileVersion file,
      Optional<Period> period,
      Optional<Period> latestInFile,
      long revision,
      boolean isNew) {}

  Editions(List<FeedVersion> versions) {
    for (FeedVersion version : versions) {
      Optional<Period> latest = version.periods().stream().max(BY_PERIOD).orElseThrow();
      long revision = SourceName.of(version.file().path()).revisionRank();
      for (Optional<Period> period : version.periods()) {
        editions.add(new Edition(version.file(), period, latest, revision, version.isNew()));
      }
    }
    editions.sort(OLDEST_FIRST);
    for (Edition edition : editions) {
      Period date = edition.period().orElse(dayModified(edition.file()));
      dates.add(date.toString());
      periods.put(date.toString(), date);
      String path = edition.file().path();
      String period = edition.period().map(Period::toString).orElse(null);
      ranks.put(Arrays.asList(path, edition.file().sha256(), period), dates.size());
      ranks.put(Arrays.asList(path, period), dates.size());
      ranks.put(Arrays.asList(path), dates.size());
    }
    lastOld = (int) editions.stream().takeWhile(edition -> !edition.isNew()).count();
  }

  /** Rows that were loaded before the table had a key do not say which version they came from. */
  int rank(@Nullable String path, @Nullable String sha256, @Nullable String period) {
    Integer exact = ranks.get(Arrays.asList(path, sha256, period));
    return exact != null
        ? exact
        : ranks.getOrDefault(
            Arrays.asList(path, period), ranks.getOrDefault(Arrays.asList(path), UNKNOWN));
  }

  int last() {
    return editions.size();
  }

  /** The rank before the first edition that this generation brings. */
  int lastOld() {
    return lastOld;
  }

  /** Whether this generation's editions come after all others. */
  boolean onlyGrowsAtTheEnd() {
    return editions.stream().skip(lastOld).allMatch(Edition::isNew);
  }

  boolean isOfNewestFile(int rank) {
    return rank != UNKNOWN && editions.get(rank - 1).file().equals(editions.get(last() - 1).file());
  }

  /**
   * What {@code valid_from} and {@code valid_to} call an edition: its period. One without a period
   * takes the day on which its file was modified.
   */
  @Nullable String date(int rank) {
    return rank == UNKNOWN ? null : dates.get(rank - 1);
  }

  /** Compares two results of {@link #date}. */
  boolean isAfter(String date, String other) {
    Period one = periods.get(date);
    Period two = periods.get(other);
    return one != null && two != null && one.compareTo(two) > 0;
  }

  private static Period dayModified(FileVersion file) {
    return Period.day(LocalDate.ofInstant(Instant.ofEpochMilli(file.modifiedAt()), ZoneOffset.UTC));
  }
}
