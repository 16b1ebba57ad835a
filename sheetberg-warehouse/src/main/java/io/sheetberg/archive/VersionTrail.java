package io.sheetberg.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.store.Store;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which archived bytes belong to a path. The ledger names only its present versions, so each that
 * is replaced leaves an empty file behind, by which a purge finds it.
 */
public record VersionTrail(Store store) {
  /** The hashes of a path's latest version and of its accepted ones. */
  public static Set<String> present(FileEntry entry) {
    Set<String> hashes = new TreeSet<>();
    Optional.ofNullable(entry.latest().file().sha256()).ifPresent(hashes::add);
    entry.versions().forEach(version -> hashes.add(version.sha256()));
    return hashes;
  }

  /** To be called before a change of an entry is committed. It does no harm if that fails. */
  public void note(@Nullable FileEntry before, FileEntry after) {
    if (before != null) {
      Sets.difference(present(before), present(after))
          .forEach(sha256 -> store.write(folder(after.path()) + sha256, new byte[0]));
    }
  }

  /** The hashes of every version that a path has had. */
  public Set<String> all(FileEntry entry) {
    String folder = folder(entry.path());
    Set<String> hashes = present(entry);
    store.list(folder).forEach(file -> hashes.add(file.key().substring(folder.length())));
    return hashes;
  }

  private static String folder(String path) {
    return Warehouse.OWN_FILES + "replaced/" + Hashing.sha256().hashString(path, UTF_8) + "/";
  }
}
