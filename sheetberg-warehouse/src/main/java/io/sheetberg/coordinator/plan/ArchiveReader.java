package io.sheetberg.coordinator.plan;

import com.google.common.collect.Sets;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.schema.PendingSchemas;
import io.sheetberg.feed.FeedComparer;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.StagedVersion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads versions again for one generation's decisions, and keeps that generation's bundles. */
final class ArchiveReader implements FeedComparer.Redigester {
  /** Well within the age at which upkeep takes a staged file for an orphan. */
  private static final Duration STAGED_FILES_LAST = Duration.ofDays(1);

  private final Config config;
  private final TableCache tables;
  private final ArchiveReads reads;
  private final PendingSchemas columns;
  private final List<Bundle> bundles = new ArrayList<>();
  private final Set<Bundle> readAheadIn = Sets.newIdentityHashSet();
  private final Map<FileVersion, StagedRows> readAhead = new HashMap<>();
  private final Map<FileVersion, Optional<AcceptedVersion>> digested = new HashMap<>();

  ArchiveReader(Config config, TableCache tables, ArchiveReads reads, PendingSchemas columns) {
    this.config = config;
    this.tables = tables;
    this.reads = reads;
    this.columns = columns;
  }

  void use(Bundle bundle) {
    bundles.add(bundle);
  }

  List<Bundle> bundles() {
    return bundles;
  }

  /** What a worker staged if it is still usable, and otherwise the same version read again. */
  StagedRows current(StagedRows staged) {
    if (isUsable(staged)) {
      return staged;
    }
    if (readAheadIn.add(staged.bundle())) {
      readAhead(staged);
    }
    return read(staged.reading().file());
  }

  private boolean isUsable(StagedRows staged) {
    long age = System.currentTimeMillis() - staged.bundle().startedAt();
    return !staged.reading().isRead()
        || (age < STAGED_FILES_LAST.toMillis() && columns.agreesWith(staged.reading()));
  }

  /**
   * Where one file of a bundle is out of date, those after it often are. They are read side by
   * side.
   */
  private void readAhead(StagedRows first) {
    List<FileVersion> files =
        first.bundle().readings().stream()
            .dropWhile(version -> !version.path().equals(first.reading().path()))
            .filter(version -> version.version() != null)
            // A container would bring its members into the bundle a second time.
            .filter(version -> !new StagedRows(version, first.bundle()).isContainer())
            .filter(version -> !isUsable(new StagedRows(version, first.bundle())))
            .map(StagedVersion::file)
            .toList();
    readAhead(files);
  }

  /** Reads versions of different paths side by side, into shared data files, for {@link #read}. */
  void readAhead(List<FileVersion> files) {
    for (Bundle bundle : reads.readAll(config, tables, columns, files)) {
      use(bundle);
      bundle.readings().forEach(read -> readAhead.put(read.file(), new StagedRows(read, bundle)));
    }
  }

  StagedRows read(FileVersion file) {
    StagedRows early = readAhead.remove(file);
    if (early != null && isUsable(early)) {
      return early;
    }
    Bundle bundle = reads.readArchived(config, tables, columns, List.of(file));
    use(bundle);
    return new StagedRows(bundle.readings().get(0), bundle);
  }

  @Override
  public Optional<AcceptedVersion> digest(
      AcceptedVersion version, Placement.Projection projection) {
    FileVersion file = version.file();
    Placement request = new Placement(file.placement().routedAs(), List.of(), Map.of(), projection);
    return digested
        .computeIfAbsent(
            file.with(request), asked -> Optional.ofNullable(read(asked).reading().version()))
        .map(fresh -> fresh.withFile(file));
  }
}
