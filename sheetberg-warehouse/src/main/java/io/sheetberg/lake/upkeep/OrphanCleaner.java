package io.sheetberg.lake.upkeep;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.store.Locations;
import io.sheetberg.store.StoredFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;

/**
 * Removes the files in a table's folder that no snapshot has: what failed attempts left behind. A
 * commit in flight is safe, since no intent takes a staged file that is over a day old, and nothing
 * is removed while an intent is open.
 */
final class OrphanCleaner {
  private static final Duration AGE = Duration.ofDays(3);

  private OrphanCleaner() {}

  static void remove(Warehouse warehouse, Table table, Instant now) {
    Optional<String> folder = Locations.keyWithin(warehouse.home(), table.location() + "/");
    if (folder.isEmpty()) {
      return;
    }
    List<StoredFile> old =
        warehouse.store().list(folder.get()).stream()
            .filter(file -> file.modifiedAt() < now.minus(AGE).toEpochMilli())
            .toList();
    if (old.isEmpty() || Journal.openSince(warehouse).isPresent()) {
      return;
    }
    table.refresh();
    Set<String> needed = neededNames(table);
    old.stream()
        .filter(file -> !needed.contains(name(file.key())))
        .forEach(file -> warehouse.store().delete(file.key()));
  }

  /** By name alone, which is unique: engines differ in how they spell the rest of a location. */
  private static Set<String> neededNames(Table table) {
    Set<String> locations = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
    locations.addAll(ReachableFileUtil.manifestListLocations(table));
    locations.addAll(ReachableFileUtil.statisticsFilesLocations(table));
    for (Snapshot snapshot : table.snapshots()) {
      for (ManifestFile manifest : snapshot.allManifests(table.io())) {
        if (locations.add(manifest.path())) {
          try (ManifestReader<? extends ContentFile<?>> files = read(table, manifest)) {
            files.forEach(file -> locations.add(file.location()));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      }
    }
    return locations.stream().map(OrphanCleaner::name).collect(Collectors.toSet());
  }

  private static ManifestReader<? extends ContentFile<?>> read(Table table, ManifestFile manifest) {
    return manifest.content() == ManifestContent.DATA
        ? ManifestFiles.read(manifest, table.io(), table.specs())
        : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs());
  }

  private static String name(String location) {
    return location.substring(location.lastIndexOf('/') + 1);
  }
}
