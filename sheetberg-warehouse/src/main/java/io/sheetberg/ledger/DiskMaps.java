package io.sheetberg.ledger;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;

/** Sorted maps in a temporary file, so that the job's memory does not grow with the ledger. */
final class DiskMaps implements AutoCloseable {
  private static final int CACHE_MEGABYTES = 4;
  private static final int UNSAVED_KILOBYTES = 4096;

  private final File file;
  private final MVStore store;
  private final boolean isUnlinked;

  DiskMaps() {
    try {
      file = Files.createTempFile("sheetberg-ledger-", null).toFile();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to the temporary directory: " + e, e);
    }
    store =
        new MVStore.Builder()
            .fileName(file.getPath())
            .cacheSize(CACHE_MEGABYTES)
            .autoCommitBufferSize(UNSAVED_KILOBYTES)
            .open();
    // Nothing here has to outlive the process, so replaced pages are reused at once.
    store.setRetentionTime(0);
    // Where an open file can be deleted, even a killed job leaves none behind.
    isUnlinked = file.delete();
  }

  <K, V> MVMap<K, V> map(String name) {
    return store.openMap(name);
  }

  @Override
  public void close() {
    store.closeImmediately();
    if (!isUnlinked && !file.delete()) {
      file.deleteOnExit();
    }
  }
}
