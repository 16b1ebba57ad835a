package io.sheetberg.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Counts how often a file has taken its worker down. A worker stores a note of the files that it is
 * about to read and removes it afterwards, also after an ordinary exception. Only a crash leaves
 * the note behind. Each file in such a note is then read alone, so that the next crash names one
 * file.
 */
public final class CrashCounter {
  /** The first crash may be the fault of another file in the bundle. Three more, alone, fail it. */
  static final int MOST_CRASHES = 4;

  private static final String FOLDER = Warehouse.OWN_FILES + "attempts/";
  private static final Duration REMEMBERED = Duration.ofDays(7);

  private final Multiset<String> crashes = HashMultiset.create();

  private CrashCounter() {}

  /** Reads the notes that were left behind, and removes old ones. */
  public static CrashCounter read(Store store) {
    CrashCounter counter = new CrashCounter();
    long forgotten = System.currentTimeMillis() - REMEMBERED.toMillis();
    for (StoredFile note : store.list(FOLDER)) {
      if (note.modifiedAt() < forgotten) {
        store.delete(note.key());
      } else {
        store
            .read(note.key())
            .ifPresent(text -> new String(text, UTF_8).lines().forEach(counter.crashes::add));
      }
    }
    return counter;
  }

  /** Another configuration gives a file a fresh start. */
  public int crashes(String path, StoredFile file, String config) {
    return crashes.isEmpty() ? 0 : crashes.count(name(path, file, config));
  }

  /** Leaves a note, and returns its key. */
  static String begin(Store store, List<FileTask> tasks, String config) {
    String key = FOLDER + UUID.randomUUID();
    String names =
        tasks.stream()
            .map(task -> name(task.path(), task.file(), config))
            .collect(Collectors.joining("\n"));
    store.write(key, names.getBytes(UTF_8));
    return key;
  }

  private static String name(String path, StoredFile file, String config) {
    return Hashing.murmur3_128()
        .hashString(path + "\n" + file.token() + "\n" + config, UTF_8)
        .toString();
  }
}
