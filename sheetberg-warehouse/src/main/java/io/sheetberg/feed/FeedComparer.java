package io.sheetberg.feed;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.feed.SheetRelation.Kind;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.digest.ColumnDigests;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.Placement.Projection;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds how a version's sheets are related to the others of their feed. The ledger's digests answer
 * that. Only where they cannot, as when two files have different columns, are the files read again.
 */
public final class FeedComparer {
  /** A file that has to be read again is compared only if it is among so many nearest in time. */
  private static final int NEAREST = 12;

  private static final Projection ALL_COLUMNS = new Projection(List.of(), "", 0);

  /** Digests a version afresh from the archive; empty if it no longer loads. */
  @FunctionalInterface
  public interface Redigester {
    Optional<AcceptedVersion> digest(AcceptedVersion version, Projection projection);
  }

  private final Ledger ledger;
  private final Redigester archive;

  /** The version and table of the last search, if that found nothing. */
  private List<String> unrelated = List.of();

  public FeedComparer(Ledger ledger, Redigester archive) {
    this.ledger = ledger;
    this.archive = archive;
  }

  /** The version as this release reads it, which says more than the first one stored. */
  public AcceptedVersion withDigests(AcceptedVersion version) {
    return version.contributions().stream().anyMatch(TableContribution::lacksDigests)
        ? archive.digest(version, ALL_COLUMNS).orElse(version)
        : version;
  }

  /**
   * A version's relations in one table: to the files that have rows there, and among its sheets.
   */
  public FeedRelations relations(AcceptedVersion version, String table) {
    AcceptedVersion digested = withDigests(version);
    Optional<TableContribution> contribution = digested.contribution(table);
    Search search = new Search(sheets(digested, table));
    if (contribution.isPresent() && !search.own.isEmpty()) {
      search.compareOwnSheets();
      for (AcceptedVersion other : neighbours(version, contribution.get(), search.own.get(0))) {
        search.compareWith(other, other.contribution(table).orElseThrow());
      }
    }
    unrelated = search.found.isEmpty() ? key(version, table) : List.of();
    return new FeedRelations(search.found);
  }

  /** As {@link #relations}, without a second search for a version that has just been judged. */
  public FeedRelations relationsOfLoaded(AcceptedVersion version, String table) {
    FeedRelations relations =
        unrelated.equals(key(version, table))
            ? new FeedRelations(List.of())
            : relations(version, table);
    unrelated = List.of();
    return relations;
  }

  private static List<String> key(AcceptedVersion version, String table) {
    return List.of(version.file().path(), version.sha256(), table);
  }

  private List<AcceptedVersion> neighbours(
      AcceptedVersion version, TableContribution contribution, SheetRecords first) {
    long end = first.end();
    return ledger
        .near(contribution)
        .filter(entry -> !entry.path().equals(version.file().path()))
        .flatMap(entry -> entry.versions().stream())
        .filter(other -> other.shows(contribution.table()))
        .map(other -> Map.entry(distance(other, contribution.table(), end), other))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static long distance(AcceptedVersion version, String table, long day) {
    return version.contribution(table).orElseThrow().sheets().stream()
        .flatMap(sheet -> sheet.span().stream())
        .mapToLong(period -> Math.abs(period.end().toEpochDay() - day))
        .min()
        .orElse(0);
  }

  private static List<SheetRecords> sheets(AcceptedVersion version, String table) {
    return version.contribution(table).map(its -> SheetRecords.of(version, its)).orElse(List.of());
  }

  private Optional<SheetRecords> project(SheetRecords sheet, Projection projection) {
    return archive.digest(sheet.version(), projection).stream()
        .flatMap(version -> sheets(version, sheet.key().table()).stream())
        .filter(projected -> projected.key().sheet().equals(sheet.key().sheet()))
        .findFirst();
  }

  private Optional<SheetRelation> relation(
      SheetRecords earlier, SheetRecords later, List<Integer> columns) {
    return new SheetComparison(
            earlier,
            later,
            (part, whole, dateColumn, day) ->
                contains(whole, part, new Projection(columns, dateColumn, day)))
        .relation();
  }

  private boolean contains(SheetRecords whole, SheetRecords part, Projection day) {
    Optional<ImmutableLongArray> few = project(part, day).map(sheet -> sheet.digest().ofOneDay());
    Optional<ImmutableLongArray> all = project(whole, day).map(sheet -> sheet.digest().ofOneDay());
    return few.isPresent()
        && all.isPresent()
        && Multisets.containsOccurrences(
            HashMultiset.create(all.get().asList()), HashMultiset.create(few.get().asList()));
  }

  private boolean hasAmbiguousRecordsIn(SheetRecords sheet, SheetRecords other) {
    return !sheet.digest().readings().isEmpty()
        && AmbiguousOverlap.exists(sheet, other, () -> hashes(other));
  }

  /** The hash of each record of a dated sheet. */
  private ImmutableLongArray hashes(SheetRecords sheet) {
    return sheet.digest().dated().keySet().stream()
        .findFirst()
        .flatMap(column -> project(sheet, new Projection(List.of(), column, Projection.EVERY_DAY)))
        .map(projected -> projected.digest().ofOneDay())
        .orElse(ImmutableLongArray.of());
  }

  /** One version's search. */
  private final class Search {
    final List<SheetRecords> own;
    final List<SheetRelation> found = new ArrayList<>();
    private int examined;

    Search(List<SheetRecords> own) {
      this.own = own;
    }

    /** Tabs such as "To January" and "To February". Tabs of one period are different senders'. */
    void compareOwnSheets() {
      List<SheetRecords> dated =
          own.stream()
              .filter(sheet -> !sheet.digest().dated().isEmpty())
              .sorted(SheetRecords.OLDEST_FIRST)
              .toList();
      for (int at = 1; at < dated.size(); at++) {
        SheetRecords later = dated.get(at);
        for (SheetRecords earlier : dated.subList(0, at)) {
          if (!earlier.sharesPeriodWith(later)) {
            relation(earlier, later, List.of())
                .filter(pair -> pair.kind() == Kind.OVERLAP || pair.kind() == Kind.SNAPSHOT)
                .ifPresent(pair -> found.addAll(List.of(pair, pair.reversed())));
          }
        }
      }
    }

    void compareWith(AcceptedVersion other, TableContribution contribution) {
      int before = found.size();
      boolean isRead = contribution.lacksDigests();
      if (isRead && (examined >= NEAREST || !mayBeRelated(contribution))) {
        return;
      }
      for (SheetRecords its : sheets(withDigests(other), contribution.table())) {
        for (SheetRecords sheet : own) {
          ColumnDigests.Overlap columns = sheet.digest().columns().overlap(its.digest().columns());
          boolean isLater = SheetRecords.OLDEST_FIRST.compare(sheet, its) > 0;
          SheetRecords earlier = isLater ? its : sheet;
          SheetRecords later = isLater ? sheet : its;
          Optional<SheetRelation> relation = Optional.empty();
          if (columns.isIdentical()) {
            relation = relation(earlier, later, List.of());
          } else if (examined < NEAREST && mayBeRelated(earlier, later, columns)) {
            isRead = true;
            relation = onSharedColumns(earlier, later, columns);
          }
          // Sketches know no names, so they find records whose headers have changed.
          if (relation.isEmpty()
              && sheet.sharesPeriodWith(its)
              && !columns.isIdentical()
              && sheet.fingerprint().mostlyRepeats(its.fingerprint())) {
            relation = Optional.of(SheetRelation.of(Kind.REPEAT, later, earlier));
          }
          if (relation.isEmpty()
              && (hasAmbiguousRecordsIn(earlier, later) || hasAmbiguousRecordsIn(later, earlier))
              && !SheetComparison.areNamedSnapshots(earlier, later)) {
            relation = Optional.of(SheetRelation.of(Kind.AMBIGUOUS, later, earlier));
          }
          relation.ifPresent(pair -> found.add(isLater ? pair : pair.reversed()));
        }
      }
      examined += isRead || found.size() > before ? 1 : 0;
    }

    private Optional<SheetRelation> onSharedColumns(
        SheetRecords earlier, SheetRecords later, ColumnDigests.Overlap columns) {
      Projection shared = new Projection(columns.shared(), "", 0);
      // Budget and Actual may share all other columns, so nothing is skipped unless it is all
      // there.
      boolean isProof = columns.isSubset() || earlier.recordsSharedWith(later) > 0;
      boolean hasNoNewColumn = later.digest().columns().size() <= earlier.digest().columns().size();
      return project(earlier, shared)
          .flatMap(
              one -> project(later, shared).flatMap(two -> relation(one, two, columns.shared())))
          .map(
              pair -> {
                boolean isUnproven =
                    (pair.kind() == Kind.OVERLAP && !isProof)
                        || (pair.kind() == Kind.IDENTICAL && !(isProof && hasNoNewColumn));
                return pair.between(isUnproven ? Kind.REPEAT : pair.kind(), later, earlier);
              });
    }

    /** Whether the digests leave a doubt that is worth reading both files again. */
    private boolean mayBeRelated(
        SheetRecords earlier, SheetRecords later, ColumnDigests.Overlap columns) {
      int fewest = Math.min(earlier.digest().columns().size(), later.digest().columns().size());
      if (columns.shared().size() < 2 || columns.shared().size() * 3 < fewest * 2) {
        return false;
      }
      List<DayComparison> dated = SheetComparison.byDay(earlier, later);
      if (earlier.sharesPeriodWith(later) && columns.sharesValues()) {
        return true;
      }
      return !earlier.isSnapshot()
          && !later.isSnapshot()
          && dated.stream()
              .anyMatch(
                  days ->
                      columns.sharesValues()
                          || (days.hasFurtherDates()
                              && days.equalCounts * 2 > days.shared()
                              && (earlier.period().isEmpty()
                                  || !earlier.period().equals(later.period()))));
    }

    /** The same doubt about a contribution without digests. */
    private boolean mayBeRelated(TableContribution released) {
      boolean isSnapshot = found.stream().anyMatch(pair -> pair.kind() == Kind.SNAPSHOT);
      for (SheetFingerprint its : released.sheets()) {
        for (SheetRecords sheet : own) {
          SheetFingerprint mine = sheet.fingerprint();
          boolean sharesPeriod = mine.sharesPeriodWith(its);
          boolean sharesDates = sheet.sharesDatesWith(its) && !isSnapshot;
          boolean sharesRecords = mine.sketch().overlap(its.sketch()).shared() > 0;
          if (sharesPeriod ? sharesRecords : sharesDates) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
