package io.sheetberg.coordinator.plan;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.rules.RepeatPolicy;
import io.sheetberg.feed.FeedComparer;
import io.sheetberg.feed.FeedRelations;
import io.sheetberg.feed.SheetRelation;
import io.sheetberg.feed.SheetRelation.Kind;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.Omission;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Brings a loaded file's {@link Placement} up to date, so that each record counts once: in the
 * oldest file that has it. That depends only on the files that are loaded, not on their order.
 */
record OverlapResolver(Config config, FeedComparer comparer, LedgerEdits edits) {

  /** What placing a file has shown. */
  static final class Findings {
    /** Whether it must be read again, since it now leaves out other records. */
    boolean hasOtherRows;

    boolean becameSnapshot;
    boolean ceasedToBeSnapshot;

    /** Whether it could not load beside an older file, were it judged now. */
    boolean isContradicted;

    /** The files whose own placement does not yet fit their relation to this one. */
    final Set<String> unsettled = new TreeSet<>();

    final Set<String> related = new TreeSet<>();
  }

  Findings place(FileEntry entry) {
    Findings findings = new Findings();
    List<AcceptedVersion> placed =
        entry.versions().stream().map(version -> place(version, findings)).toList();
    if (!placed.equals(entry.versions())) {
      edits.put(entry.withVersions(placed));
    }
    return findings;
  }

  private AcceptedVersion place(AcceptedVersion version, Findings findings) {
    List<Omission> omissions = new ArrayList<>();
    Map<String, String> snapshots = new TreeMap<>();
    for (TableContribution contribution : version.contributions()) {
      String table = contribution.table();
      if (contribution.isShown() && RepeatPolicy.of(table, config).looksForRepeats()) {
        FeedRelations relations = comparer.relationsOfLoaded(version, table);
        omissions.addAll(relations.omissions());
        relations.snapshotProof().ifPresent(proof -> snapshots.put(table, proof));
        findings.isContradicted |=
            relations.conflicts().stream().anyMatch(SheetRelation::isOwnLater);
        for (SheetRelation pair : relations.all()) {
          findings.related.add(pair.other().path());
          if (isUnsettled(pair, snapshots.containsKey(table))) {
            findings.unsettled.add(pair.other().path());
          }
        }
      }
    }
    Placement old = version.file().placement();
    findings.hasOtherRows |= version.isShown() && !skipTheSame(old.omissions(), omissions);
    findings.becameSnapshot |= !old.snapshots().keySet().containsAll(snapshots.keySet());
    findings.ceasedToBeSnapshot |= !snapshots.keySet().containsAll(old.snapshots().keySet());
    return version.withFile(
        version.file().with(new Placement(old.routedAs(), omissions, snapshots, null)));
  }

  private static boolean isUnsettled(SheetRelation pair, boolean isOwnSnapshot) {
    Optional<Omission> omission =
        pair.other().version().file().placement().omission(pair.other().key());
    boolean omitsAll = omission.filter(Omission::coversWholeSheet).isPresent();
    if (pair.kind() == Kind.IDENTICAL && !pair.isOwnLater() && !omitsAll) {
      return true;
    }
    return (pair.kind() == Kind.SNAPSHOT && !pair.other().isSnapshot())
        || (isOwnSnapshot && omission.isPresent())
        || (!omitsAll
            && pair.otherRepeats().stream()
                .anyMatch(day -> omission.filter(its -> its.days().contains(day)).isEmpty()));
  }

  private static boolean skipTheSame(List<Omission> one, List<Omission> other) {
    return one.size() == other.size()
        && one.stream().allMatch(omission -> other.stream().anyMatch(omission::skipsTheSameAs));
  }
}
