package io.sheetberg.feed;

import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.feed.SheetRelation.Kind;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.digest.SheetKey;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.Omission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A version's relations in one table, and what follows from them together. One pair of snapshots
 * may look like an overlap by chance, so any proof that the feed is one of snapshots counts for
 * all.
 */
public final class FeedRelations {
  private final List<SheetRelation> all;
  private final boolean isAmongSnapshots;

  FeedRelations(List<SheetRelation> all) {
    this.all = all;
    this.isAmongSnapshots =
        all.stream().anyMatch(pair -> pair.kind() == Kind.SNAPSHOT || pair.other().isSnapshot());
  }

  public List<SheetRelation> all() {
    return all;
  }

  /** A file that proves the version to be a snapshot. */
  public Optional<String> snapshotProof() {
    return all.stream()
        .filter(pair -> pair.kind() == Kind.SNAPSHOT)
        .map(pair -> pair.other().path())
        .findFirst();
  }

  /** The relations under which the two files cannot both load. */
  public List<SheetRelation> conflicts() {
    return all.stream().filter(this::isConflict).toList();
  }

  /** The records that count in other sheets. */
  public List<Omission> omissions() {
    Map<SheetKey, List<SheetRelation>> bySheet = new LinkedHashMap<>();
    all.stream()
        .filter(this::makesOwnRecordsRepeats)
        // The latest other file mostly has them all, so the omission rests on few.
        .sorted(Comparator.comparing(SheetRelation::other, SheetRecords.OLDEST_FIRST.reversed()))
        .forEach(
            pair -> bySheet.computeIfAbsent(pair.own().key(), key -> new ArrayList<>()).add(pair));
    return bySheet.values().stream()
        .map(FeedRelations::omission)
        .sorted(Comparator.comparing(omission -> omission.sheet().toString()))
        .toList();
  }

  private boolean isConflict(SheetRelation pair) {
    boolean isOfTwoPeriods = !pair.own().sharesPeriodWith(pair.other());
    return switch (pair.kind()) {
      case OVERLAP, SNAPSHOT -> false;
      case IDENTICAL -> hasJustTheSameRecords(pair) && !(isAmongSnapshots && isStandingList(pair));
      case LONG_OVERLAP, CHANGED, REPEAT, AMBIGUOUS -> !(isAmongSnapshots && isOfTwoPeriods);
    };
  }

  private boolean makesOwnRecordsRepeats(SheetRelation pair) {
    boolean isWhole = isAmongSnapshots && !pair.own().sharesPeriodWith(pair.other());
    return switch (pair.kind()) {
      case OVERLAP -> !isWhole && !pair.ownRepeats().isEmpty();
      case IDENTICAL -> !isWhole && pair.isOwnLater() && !isStandingList(pair);
      case LONG_OVERLAP, CHANGED, SNAPSHOT, REPEAT, AMBIGUOUS -> false;
    };
  }

  /** Whether it is a list such as one of staff, with dates over years, in another period. */
  private static boolean isStandingList(SheetRelation pair) {
    return !pair.own().sharesPeriodWith(pair.other())
        && SheetComparison.byDay(pair.other(), pair.own()).stream()
            .anyMatch(DayComparison::reachesBackYears);
  }

  /** Whether the two files as a whole are alike, so that this is no tab carried along. */
  private static boolean hasJustTheSameRecords(SheetRelation pair) {
    List<RecordDigest> own = digests(pair.own().version());
    List<RecordDigest> other = digests(pair.other().version());
    return own.size() == other.size()
        && (own.size() == 1
            || own.stream().allMatch(digest -> other.stream().anyMatch(digest::hasSameRecordsAs)));
  }

  private static List<RecordDigest> digests(AcceptedVersion version) {
    return version.contributions().stream().flatMap(its -> its.digests().stream()).toList();
  }

  private static Omission omission(List<SheetRelation> pairs) {
    SheetRelation first =
        pairs.stream()
            .filter(pair -> pair.kind() == Kind.IDENTICAL)
            .findFirst()
            .orElse(pairs.get(0));
    RecordDigest own = first.own().digest();
    SortedSet<Long> days = new TreeSet<>();
    SortedSet<Long> invalid = new TreeSet<>();
    List<String> foundIn = new ArrayList<>();
    for (SheetRelation pair : first.kind() == Kind.IDENTICAL ? List.of(first) : pairs) {
      boolean isNeeded = pair.kind() == Kind.IDENTICAL;
      // The same record is on the same day in every date column, so one column's days are enough.
      if (pair.dateColumn().equals(first.dateColumn())) {
        isNeeded |= days.addAll(pair.ownRepeats().stream().map(Long::valueOf).toList());
      }
      if (pair.isOwnLater()) {
        ImmutableLongArray others = pair.other().digest().invalid();
        isNeeded |=
            invalid.addAll(own.invalid().stream().filter(others::contains).boxed().toList());
      }
      if (isNeeded && !foundIn.contains(pair.other().path())) {
        foundIn.add(pair.other().path());
      }
    }
    return new Omission(
        own.key(),
        first.dateColumn(),
        ImmutableLongArray.copyOf(days),
        ImmutableLongArray.copyOf(invalid),
        foundIn);
  }
}
