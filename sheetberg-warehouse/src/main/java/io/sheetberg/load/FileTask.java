package io.sheetberg.load;

import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.store.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * A version of a file in a landing area that is due to be read.
 *
 * @param area the landing area's location
 * @param path its {@code source_file}
 * @param basedOn see {@link StagedVersion#basedOn}
 * @param settledSha256 bytes that need no reading, since the ledger has decided them; or empty
 * @param crashes how often a worker has crashed while it was reading this version
 */
public record FileTask(
    String area,
    StoredFile file,
    String path,
    boolean spanNames,
    long basedOn,
    String settledSha256,
    int crashes) {

  FileVersion version(@Nullable String sha256) {
    return new FileVersion(path, sha256, file.size(), file.modifiedAt(), file.token(), spanNames);
  }
}
