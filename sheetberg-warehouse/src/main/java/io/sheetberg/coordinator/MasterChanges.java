package io.sheetberg.coordinator;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.plan.CommitPlanner;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.references.ReferenceReview;
import io.sheetberg.support.SetupException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** After a commit, reads again the files that {@code references} would now judge otherwise. */
final class MasterChanges {
  private static final Logger LOG = LoggerFactory.getLogger(MasterChanges.class);

  private MasterChanges() {}

  /**
   * Returns the entries that the commit changed and those that changed after it, as they end up.
   */
  static List<FileEntry> follow(
      Coordinator coordinator, Warehouse warehouse, Config config, List<FileEntry> committed) {
    Map<String, FileEntry> changed = new LinkedHashMap<>();
    committed.forEach(entry -> changed.put(entry.path(), entry));
    try {
      ReferenceReview.run(
          warehouse,
          config,
          coordinator::ledger,
          paths ->
              coordinator
                  .commitAlone(config, readingAgain(paths))
                  .forEach(entry -> changed.put(entry.path(), entry)));
    } catch (SetupException refused) {
      LOG.warn("References cannot be judged again now; the next commit tries again", refused);
    }
    return List.copyOf(changed.values());
  }

  private static Coordinator.Attempt readingAgain(List<String> paths) {
    return new Coordinator.Attempt(
        Set.of(),
        List.of(),
        planner -> paths.forEach(path -> readAgain(planner, path)),
        all -> all);
  }

  /** Records that were invalid were never compared with other files', so the verdict is redrawn. */
  private static void readAgain(CommitPlanner planner, String path) {
    FileEntry entry = planner.edits().entry(path);
    if (entry.status() == FileStatus.LOADED && entry.versions().size() == 1) {
      planner.retry(entry);
    } else {
      planner.reload(path, null).ifPresent(refusal -> planner.setVerdict(path, refusal));
    }
  }
}
