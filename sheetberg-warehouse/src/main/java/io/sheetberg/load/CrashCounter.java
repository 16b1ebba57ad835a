package io.sheetberg.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.upkeep.TableUpkeep;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Counts how often a piece of work has taken its worker down. A worker stores a note of what it is
 * about to do and removes it afterwards, also after an ordinary exception. Only a crash leaves the
 * note behind.
 */
public final class CrashCounter {
  /** Why a file that has been given up is failed. */
  public static final String REASON =
      "Reading this file ran its worker out of memory or time, four times over. Split it, or give"
          + " the job more memory and run `sheetberg replay --file`.";

  /** A machine may fail by itself. After this many crashes the work runs alone, as a suspect. */
  private static final int SUSPECT_AFTER = 2;

  private static final int MOST_CRASHES = 4;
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
        store.readText(note.key()).ifPresent(text -> text.lines().forEach(counter.crashes::add));
      }
    }
    return counter;
  }

  /** Names the reading of a file's version. Another configuration gives it a fresh start. */
  public static String name(String path, String token, Config config) {
    return Hashing.murmur3_128()
        .hashString(path + "\n" + token + "\n" + config.fingerprint(), UTF_8)
        .toString();
  }

  public static String name(TableUpkeep upkeep) {
    return "upkeep of " + upkeep.table();
  }

  /** Whether work must run with nothing else in its process. */
  public static boolean isSuspect(int crashes) {
    return crashes >= SUSPECT_AFTER;
  }

  public static boolean isGivenUp(int crashes) {
    return crashes >= MOST_CRASHES;
  }

  public int crashes(String name) {
    return crashes.count(name);
  }

  /**
   * Does work under a note of its names.
   *
   * @param isHung whether the work was cut short because it took too long, which counts as a crash
   */
  public static <T> T counting(
      Store store, List<String> names, BooleanSupplier isHung, Supplier<T> work) {
    String note = FOLDER + UUID.randomUUID();
    store.writeText(note, String.join("\n", names));
    T result;
    try {
      result = work.get();
    } catch (RuntimeException e) {
      if (!isHung.getAsBoolean()) {
        withoutInterrupt(() -> store.delete(note));
      }
      throw e;
    }
    store.delete(note);
    return result;
  }

  private static void withoutInterrupt(Runnable action) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      action.run();
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
