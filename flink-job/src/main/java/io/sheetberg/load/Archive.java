package io.sheetberg.load;

import io.sheetberg.lake.Warehouse;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import java.io.FileNotFoundException;
import java.io.UncheckedIOException;

/** The original bytes of every version of every file, by their SHA-256. */
public final class Archive {
  private final Store store;

  public Archive(Warehouse warehouse) {
    this.store = warehouse.store();
  }

  void keep(String sha256, LocalCopy copy) {
    store.upload(key(sha256), copy.path());
  }

  /** The caller closes the copy. */
  public LocalCopy fetch(String sha256) {
    LocalCopy copy = LocalCopy.empty();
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

  public boolean has(String sha256) {
    return store.find(key(sha256)).isPresent();
  }

  private static UncheckedIOException missing(String sha256) {
    return new UncheckedIOException(
        new FileNotFoundException("The warehouse's archive has lost " + key(sha256)));
  }

  private static String key(String sha256) {
    return "archive/" + sha256.substring(0, 2) + "/" + sha256;
  }
}
