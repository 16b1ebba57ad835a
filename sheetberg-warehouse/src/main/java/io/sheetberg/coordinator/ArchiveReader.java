package io.sheetberg.coordinator;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.CommitPlanner.StagedRows;
import io.sheetberg.feed.FeedComparer;
import io.sheetberg.ledger.AcceptedVersion;
import io.sheetberg.ledger.FileVersion;
import io.sheetberg.ledger.Placement;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.Loader;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.load.TableCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads versions again for one generation's decisions, and keeps that generation's bundles. */
final class ArchiveReader implements FeedComparer.Redigester {
  /** Well within the age at which upkeep takes a staged file for an orphan. */
  private static final Duration STAGED_FILES_LAST = Duration.ofDays(1);

  private final Config config;
  private final TableCache tables;
  private final Loader loader;
  private final PendingSchemas columns;
  private final List<Bundle> bundles = new ArrayList<>();
  private final Map<FileVersion, Optional<AcceptedVersion>> digested = new HashMap<>();

  ArchiveReader(Config config, TableCache tables, Loader loader, PendingSchemas columns) {
    this.config = config;
    this.tables = tables;
    this.loader = loader;
    this.columns = columns;
  }

  void use(Bundle bundle) {
    bundles.add(bundle);
  }

  List<Bundle> bundles() {
    return bundles;
  }

  /** What a worker staged if it still holds, and otherwise the same version read again. */
  StagedRows current(StagedRows staged) {
    long age = System.currentTimeMillis() - staged.bundle().startedAt();
    boolean holds =
        staged.reading().outcome() == StagedVersion.Outcome.FAILED
            || (age < STAGED_FILES_LAST.toMillis() && columns.agreesWith(staged.reading()));
    return holds ? staged : read(staged.reading().receipt());
  }

  StagedRows read(FileVersion file) {
    Bundle bundle = loader.readArchived(config, tables, columns, List.of(file));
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
