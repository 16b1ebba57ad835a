package io.sheetberg.archive;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.LaterRetry;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.workbook.TemporaryFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** The original bytes of every version of every file, by their SHA-256. */
public final class Archive {
  /** Why a version whose bytes are gone is failed. */
  public static final String LOST =
      LaterRetry.reason(
          "The archive has lost its bytes. Run `sheetberg repair`, or send it again.");

  private final Store store;

  public Archive(Warehouse warehouse) {
    this.store = warehouse.store();
  }

  public void keep(String sha256, TemporaryFile copy) {
    store.upload(key(sha256), copy.path());
  }

  /** The caller closes the copy. */
  public TemporaryFile fetch(String sha256) {
    return find(sha256).orElseThrow(() -> missing(sha256));
  }

  /** As {@link #fetch}, with nothing if the bytes are gone. */
  public Optional<TemporaryFile> find(String sha256) {
    TemporaryFile copy = TemporaryFile.create();
    boolean isCopied = false;
    try {
      // Bytes that arrive again are archived again, which changes the file's token.
      while (!isCopied) {
        Optional<StoredFile> file = store.find(key(sha256));
        if (file.isEmpty()) {
          return Optional.empty();
        }
        isCopied = store.download(file.get(), copy.path());
      }
      return Optional.of(copy);
    } finally {
      if (!isCopied) {
        copy.close();
      }
    }
  }

  /** Hands over the hash and the size of each archived file. */
  public void forEach(ObjLongConsumer<String> files) {
    store.list(
        "archive/",
        folder -> true,
        file -> files.accept(Locations.name("/" + file.key()), file.size()));
  }

  /** Returns false if the bytes were not there. */
  public boolean erase(String sha256) {
    boolean wasThere = store.find(key(sha256)).isPresent();
    store.delete(key(sha256));
    return wasThere;
  }

  public static String sha256(TemporaryFile copy) {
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
