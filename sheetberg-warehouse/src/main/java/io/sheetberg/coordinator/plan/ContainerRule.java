package io.sheetberg.coordinator.plan;

import com.google.common.collect.Iterables;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.load.StagedVersion;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A new version of a zip or an e-mail replaces all that the old one brought. Its members are
 * decided as any files are, once those that it no longer holds are out.
 */
record ContainerRule(Ledger ledger, EntryWriter entries, LedgerEdits edits) {

  void decide(StagedRows container, Consumer<StagedRows> decideMember) {
    String path = container.reading().path();
    AcceptedVersion version = container.version();
    boolean isNew =
        ledger.entry(path).stream()
            .flatMap(entry -> entry.versions().stream())
            .noneMatch(old -> old.members() != null && old.sha256().equals(version.sha256()));
    entries.recordArrival(version.file());
    entries.removeRows(path);
    edits.put(ledger.entry(path).orElseThrow().withVersions(List.of(version)));
    edits.report(path, container.reading().events());
    entries.setVerdict(path, Verdict.LOADED);

    List<StagedVersion> readings = container.bundle().readings();
    int first = Iterables.indexOf(readings, each -> each.path().equals(path)) + 1;
    List<StagedVersion> members =
        readings.subList(first, first + Objects.requireNonNull(version.members()));
    takeOut(
        path,
        members.stream().map(StagedVersion::path).collect(Collectors.toSet()),
        new Verdict(
            FileStatus.RETRACTED, "The new version of " + path + " does not have it.", null));
    for (StagedVersion member : members) {
      if (ledger.entry(member.path()).filter(entry -> stands(entry, member, isNew)).isEmpty()) {
        decideMember.accept(new StagedRows(member, container.bundle()));
      }
    }
  }

  /** Takes out a container's members, other than the {@code kept} ones. */
  void takeOut(String container, Set<String> kept, Verdict verdict) {
    for (FileEntry member : ledger.membersOf(container)) {
      if (!kept.contains(member.path())) {
        entries.retract(member.path(), verdict);
      }
    }
  }

  /** Whether what was decided about a member's bytes before holds for them now. */
  private static boolean stands(FileEntry entry, StagedVersion member, boolean isNewContainer) {
    if (!Objects.equals(entry.latest().file().sha256(), member.file().sha256())) {
      return false;
    }
    if (entry.status().hasLeft()) {
      return !isNewContainer;
    }
    return !entry.status().needsAttention() && !entry.isUnused();
  }
}
