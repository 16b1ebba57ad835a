package io.sheetberg.coordinator.plan;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.coordinator.rules.MoveRule;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.Period;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Draws again the conclusions that rest on a file whose rows have changed. A file that was kept out
 * because of it is decided again. A loaded one is placed again, and if it can then no longer stand
 * beside an older file, it is taken out and decided again too. Older files go first.
 */
final class DependentVerdicts {
  /** Ends a cycle of files that take each other out, should there be one. */
  private static final int MOST_REMOVALS = 3;

  private final Ledger ledger;
  private final EntryWriter entries;
  private final OverlapResolver overlaps;
  private final NavigableSet<Queued> toPlace = queue();
  private final NavigableSet<Queued> toDecide = queue();

  /** Of those to place, the ones whose admission is in doubt. */
  private final Set<String> underReview = new HashSet<>();

  private final Set<String> outdated = new TreeSet<>();
  private final Multiset<String> removals = HashMultiset.create();

  private record Queued(long periodEnd, String path) {}

  DependentVerdicts(Ledger ledger, EntryWriter entries, OverlapResolver overlaps) {
    this.ledger = ledger;
    this.entries = entries;
    this.overlaps = overlaps;
  }

  /** Has a loaded file placed again, and taken out if an older one contradicts it. */
  void review(String path) {
    underReview.add(path);
    toPlace.add(queued(path));
  }

  void decideAgain(String path) {
    toDecide.add(queued(path));
  }

  /** Goes on until nothing more follows. */
  void redraw(Consumer<FileEntry> decide) {
    while (entries.hasChanged() || !toPlace.isEmpty() || !toDecide.isEmpty()) {
      if (entries.hasChanged()) {
        entries.takeChanged().forEach(this::follow);
      } else if (!toPlace.isEmpty()) {
        place(take(toPlace), false);
      } else {
        FileEntry entry = entries.entry(take(toDecide));
        if (entry.latest().file().sha256() != null && !entry.status().hasLeft()) {
          decide.accept(entry);
        }
      }
    }
  }

  /** The paths whose rows no longer fit their placement, and must be read again. */
  List<String> takeOutdated() {
    List<String> taken =
        outdated.stream().filter(path -> !entries.entry(path).shownVersions().isEmpty()).toList();
    outdated.clear();
    return taken;
  }

  private void follow(String path, List<AcceptedVersion> before) {
    place(path, true);
    FileEntry entry = entries.entry(path);
    if (before.isEmpty() || areAlike(before, entry.versions())) {
      return;
    }
    for (FileEntry other : ledger.restingOn(path).toList()) {
      if (other.restsItsRowsOn(path)) {
        review(other.path());
      }
      if (path.equals(other.verdict().waitsFor()) && !isOutdatedCopy(other, entry)) {
        decideAgain(other.path());
      }
    }
    // Release 0.1 did not note which file a duplicate rests on.
    before.stream()
        .flatMap(version -> ledger.withBytes(version.sha256()))
        .filter(other -> other.status() == FileStatus.DUPLICATE)
        .filter(other -> other.verdict().waitsFor() == null && !isOutdatedCopy(other, entry))
        .forEach(other -> decideAgain(other.path()));
  }

  /**
   * @param hasNewRows whether the related files have yet to hear of this one
   */
  private void place(String path, boolean hasNewRows) {
    FileEntry entry = entries.entry(path);
    OverlapResolver.Findings findings = overlaps.place(entry);
    if (!hasNewRows
        && underReview.remove(path)
        && findings.isContradicted
        && removals.add(path, 1) < MOST_REMOVALS) {
      entries.removeRows(path);
      decideAgain(path);
      return;
    }
    if (findings.hasOtherRows) {
      outdated.add(path);
    }
    if (hasNewRows || findings.hasOtherRows || findings.becameSnapshot) {
      findings.unsettled.forEach(other -> toPlace.add(queued(other)));
    }
    if (findings.ceasedToBeSnapshot && !hasNewRows) {
      findings.related.forEach(this::review);
    }
    if (findings.becameSnapshot) {
      ledger
          .restingOn(path)
          .filter(other -> other.status() == FileStatus.HELD)
          .forEach(other -> decideAgain(other.path()));
    }
  }

  /** A backup of what has since been corrected is still no delivery of its own. */
  private static boolean isOutdatedCopy(FileEntry other, FileEntry corrected) {
    return other.status() == FileStatus.DUPLICATE
        && !corrected.shownVersions().isEmpty()
        && MoveRule.isBackup(other.latest().file(), corrected.latest().file());
  }

  /** Whether nothing has changed that another file's verdict can rest on. */
  private static boolean areAlike(List<AcceptedVersion> before, List<AcceptedVersion> after) {
    boolean hadDigests =
        before.stream()
            .flatMap(version -> version.contributions().stream())
            .noneMatch(TableContribution::lacksDigests);
    Function<TableContribution, ?> content =
        its -> hadDigests ? List.of(its.table(), its.units(), digests(its)) : its.table();
    Function<AcceptedVersion, ?> contents =
        version ->
            List.of(
                version.sha256(),
                version.contributions().stream()
                    .filter(TableContribution::isShown)
                    .map(content)
                    .toList());
    return before.stream().map(contents).toList().equals(after.stream().map(contents).toList());
  }

  private static List<?> digests(TableContribution contribution) {
    return contribution.digests().stream()
        .map((RecordDigest digest) -> List.of(digest.key(), digest.hash()))
        .toList();
  }

  private Queued queued(String path) {
    long end =
        entries
            .entry(path)
            .latest()
            .file()
            .periodOfName()
            .map(Period::end)
            .map(day -> day.toEpochDay())
            .orElse(0L);
    return new Queued(end, path);
  }

  private static String take(NavigableSet<Queued> queue) {
    Queued first = queue.first();
    queue.remove(first);
    return first.path();
  }

  private static NavigableSet<Queued> queue() {
    return new TreeSet<>(Comparator.comparingLong(Queued::periodEnd).thenComparing(Queued::path));
  }
}
