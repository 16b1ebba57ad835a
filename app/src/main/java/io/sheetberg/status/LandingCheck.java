package io.sheetberg.status;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.landing.Listing;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Store;
import io.sheetberg.values.ContainerPaths;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How many files are in the landing areas, and which of them are failed or held. */
public record LandingCheck(int files, List<FileEntry> needingAttention) {
  public static LandingCheck of(JobSpec job) {
    Set<String> paths = new HashSet<>();
    for (ResolvedArea area : job.areas()) {
      try (Listing listing = new Listing(area, job.warehouse().location(), job.configLocation())) {
        listing.forEach(file -> paths.add(area.path(file.key())));
      }
    }
    try (Warehouse warehouse = Warehouse.open(job.warehouse())) {
      return new LandingCheck(
          paths.size(),
          LedgerTable.needingAttention(warehouse).stream()
              .filter(entry -> ContainerPaths.listedAs(entry.path()).anyMatch(paths::contains))
              .toList());
    }
  }

  /** Whether any of these files is still in a landing area. */
  public static boolean anyPresent(Settings settings, List<FileEntry> entries) {
    if (entries.isEmpty()) {
      return false;
    }
    for (ResolvedArea area : settings.knownAreas()) {
      try (Store store = Store.at(area.location())) {
        if (entries.stream()
            .map(FileEntry::path)
            .flatMap(ContainerPaths::listedAs)
            .anyMatch(path -> area.key(path).flatMap(store::find).isPresent())) {
          return true;
        }
      }
    }
    return false;
  }
}
