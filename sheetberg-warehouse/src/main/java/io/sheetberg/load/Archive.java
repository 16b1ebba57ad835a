package io.sheetberg.load;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.TemporaryFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The original bytes of every version of every file, by their SHA-256. */
public final class Archive {
  private final Store store;

  public Archive(Warehouse warehouse) {
    this.store = warehouse.store();
  }

  void keep(String sha256, TemporaryFile copy) {
    store.upload(key(sha256), copy.path());
  }

  /** The caller closes the copy. */
  public TemporaryFile fetch(String sha256) {
    TemporaryFile copy = TemporaryFile.create();
    try {
      // Bytes that arrive again are archived again, which changes the file's token.
      for (boolean isCopied = false; !isCopied; ) {
        StoredFile file = store.find(key(sha256)).orElseThrow(() -> missing(sha256));
        isCopied = store.download(file, copy.path());
      }
      return copy;
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  static String sha256(TemporaryFile copy) {
    try {
      return MoreFiles.asByteSource(copy.path()).hash(Hashing.sha256()).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static UncheckedIOException missing(String sha256) {
    return new UncheckedIOException(
        new FileNotFoundException("The warehouse's archive has lost " + key(sha256)));
  }

  private static String key(String sha256) {
    return "archive/" + sha256.substring(0, 2) + "/" + sha256;
  }
}
