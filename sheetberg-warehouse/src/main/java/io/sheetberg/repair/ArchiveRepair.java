package io.sheetberg.repair;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.sheetberg.archive.Archive;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.workbook.TemporaryFile;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds the accepted versions whose bytes the archive has lost, and takes them from the landing
 * area.
 */
record ArchiveRepair(Warehouse warehouse, LandingFiles landing, Consumer<Finding> findings) {
  /** Returns the hashes of the bytes that cannot be restored. */
  Set<String> run(boolean mends) {
    SetMultimap<String, String> paths = LinkedHashMultimap.create();
    Map<String, FileVersion> needed = new TreeMap<>();
    LedgerTable.readEntries(
        warehouse,
        0,
        entry -> {
          // A duplicate in the landing area has the bytes too.
          Optional.ofNullable(entry.latest().file().sha256())
              .ifPresent(sha256 -> paths.put(sha256, entry.path()));
          entry.versions().forEach(version -> needed.put(version.sha256(), version.file()));
        });
    // Listed after the ledger is read, as a running job archives a file before it commits it.
    Archive archive = new Archive(warehouse);
    archive.forEach(
        (sha256, size) ->
            needed.computeIfPresent(sha256, (same, file) -> file.size() == size ? null : file));
    Set<String> lost = new HashSet<>();
    needed.forEach(
        (sha256, file) -> {
          String problem = "The archive has lost the bytes of " + file.path() + ".";
          if (paths.get(sha256).stream().anyMatch(path -> restore(archive, sha256, path, mends))) {
            findings.accept(Finding.restorable(problem, "They are copied from the landing area."));
          } else {
            lost.add(sha256);
            findings.accept(
                Finding.lost(
                    problem,
                    "It cannot be replayed. Put the same file back in the landing area and repair again, or send a new version."));
          }
        });
    return lost;
  }

  private boolean restore(Archive archive, String sha256, String path, boolean mends) {
    try (TemporaryFile copy = TemporaryFile.create()) {
      boolean isSame = landing.download(path, copy.path()) && Archive.sha256(copy).equals(sha256);
      if (isSame && mends) {
        archive.keep(sha256, copy);
      }
      return isSame;
    }
  }
}
