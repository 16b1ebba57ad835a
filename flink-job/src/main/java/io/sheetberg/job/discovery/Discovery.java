package io.sheetberg.job.discovery;

import com.google.common.collect.Sets;
import io.sheetberg.conform.context.YearSpans;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.landing.Listing;
import io.sheetberg.ledger.DiscoveryState;
import io.sheetberg.ledger.DiscoveryStates;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.load.FileTask;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.store.StoredFile;
import io.sheetberg.values.LoadOrder;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds the files that are due: the landing areas' listings, less the ledger, less what is in
 * flight. It keeps nothing that a restart could not find again. For one thread, except {@link
 * #release}.
 */
public final class Discovery implements AutoCloseable {
  /** A file that was written to more lately than this may still be being copied. */
  static final long SETTLE_MILLIS = 1_000;

  private final Warehouse warehouse;
  private final List<Listing> listings;
  private final LiveConfig config;
  private final CrashCounter crashCounts;
  private final Map<String, Long> foundAt = new HashMap<>();
  private final DiscoveryStates states = new DiscoveryStates();
  private final Map<String, FileTask> inFlight = new ConcurrentHashMap<>();
  private final RetrySchedule retries;
  private Set<String> unreadable = Set.of();
  private final Set<String> clashes = new HashSet<>();
  private Map<String, FirstSeen> unsettled = Map.of();
  private YearSpans spans = new YearSpans();

  /**
   * What one listing has found.
   *
   * @param due in the order in which they are to be decided
   * @param waiting paths that are due once they have settled, or once their last version is decided
   * @param settlesIn the milliseconds until the first of those can have settled
   */
  public record Round(
      String configText,
      List<FileTask> due,
      Set<String> waiting,
      long settlesIn,
      List<Event> notices,
      WaitingFiles uncommitted) {}

  private record FirstSeen(String location, String token, long since) {}

  private record Found(ResolvedArea area, StoredFile file, String path) {}

  Discovery(JobSpec job, String lastGoodConfig) {
    this.warehouse = Warehouse.open(job.warehouse());
    this.config = new LiveConfig(job, warehouse, lastGoodConfig);

    this.retries = new RetrySchedule(job.interval(), InstantSource.system());
    this.crashCounts = CrashCounter.read(warehouse.store());
    this.listings =
        job.areas().stream()
            .map(area -> new Listing(area, job.warehouse().location(), job.configLocation()))
            .toList();
  }

  /** Lists the areas, and puts the due files in flight. */
  Round look(Predicate<String> wanted) {
    List<Event> notices = new ArrayList<>(config.refresh().stream().toList());
    catchUpWithLedger();
    spans = new YearSpans();
    List<Found> found = search(Listing::forEach, wanted, notices);
    reportUnreadable(notices);
    return round(found, notices);
  }

  /**
   * Between listings: looks only at some locations, and at the files that are known to be due. A
   * changed configuration may make any file due.
   */
  Round lookAt(Set<String> hints) {
    String fingerprint = config.config().fingerprint();
    List<Event> notices = new ArrayList<>(config.refresh().stream().toList());
    boolean isChanged = !fingerprint.equals(config.config().fingerprint());
    Set<String> locations = new HashSet<>(hints);
    unsettled.values().forEach(firstSeen -> locations.add(firstSeen.location()));
    if (isChanged || !locations.isEmpty() || !inFlight.isEmpty()) {
      locations.addAll(catchUpWithLedger());
    }
    BiConsumer<Listing, Consumer<StoredFile>> files =
        isChanged ? Listing::forEach : (listing, each) -> listing.forEachAt(locations, each);
    return round(search(files, path -> true, notices), notices);
  }

  /** The least time from one listing to the next. */
  long pauseMillis() {
    return listings.stream().mapToLong(Listing::pauseMillis).sum();
  }

  /** Forgets files in flight that had changed or gone before they could be read. */
  void release(Collection<String> paths) {
    paths.forEach(inFlight::remove);
  }

  @Override
  public void close() {
    listings.forEach(Listing::close);
    states.close();
    warehouse.close();
  }

  /**
   * Forgets the files in flight that the ledger has decided, and returns the locations of those
   * that are due again.
   */
  private List<String> catchUpWithLedger() {
    states.refresh(warehouse);
    List<String> stillDue = new ArrayList<>();
    for (FileTask task : List.copyOf(inFlight.values())) {
      if (task.basedOn() != states.of(task.path()).generation()) {
        inFlight.remove(task.path());
        if (!states.of(task.path()).isRetriedLater()) {
          retries.settled(task.path());
        }
        if (isNew(task.path(), task.file())) {
          stillDue.add(task.area() + "/" + task.file().key());
        }
      }
    }
    return stillDue;
  }

  private List<Found> search(
      BiConsumer<Listing, Consumer<StoredFile>> files,
      Predicate<String> wanted,
      List<Event> notices) {
    // Names that are not UTF-8 can share a path.
    Map<String, Found> changed = new LinkedHashMap<>();
    for (Listing listing : listings) {
      files.accept(
          listing,
          file -> {
            Found found = new Found(listing.area(), file, listing.area().path(file.key()));
            spans.add(found.path());
            if (isNew(found.path(), file)
                && wanted.test(found.path())
                && !clashes(found, notices)) {
              changed.put(found.path(), found);
            }
          });
    }
    return List.copyOf(changed.values());
  }

  /** Reports a folder when it becomes unreadable, not at each listing. */
  private void reportUnreadable(List<Event> notices) {
    Map<String, String> now = new TreeMap<>();
    listings.forEach(listing -> now.putAll(listing.unreadable()));
    now.forEach(
        (path, message) -> {
          if (!unreadable.contains(path)) {
            notices.add(CautionKind.FOLDER_IGNORED.event(null, null, message));
          }
        });
    unreadable = now.keySet();
  }

  private Round round(List<Found> changed, List<Event> notices) {
    long now = System.currentTimeMillis();
    long settlesIn = Long.MAX_VALUE;
    Map<String, FirstSeen> stillUnsettled = new HashMap<>();
    List<FileTask> settled = new ArrayList<>();
    for (Found found : changed) {
      FirstSeen firstSeen = firstSeen(found, now);
      long wait = firstSeen.since() + SETTLE_MILLIS - now;
      if (wait > 0 || inFlight.containsKey(found.path())) {
        stillUnsettled.put(found.path(), firstSeen);
        settlesIn = Math.min(settlesIn, wait > 0 ? wait : SETTLE_MILLIS / 4);
      } else {
        settled.add(task(found));
      }
    }
    unsettled = stillUnsettled;
    for (FileTask task : settled) {
      inFlight.put(task.path(), task);
      retries.tried(task.path());
    }
    Set<String> uncommitted = Sets.union(inFlight.keySet(), unsettled.keySet());
    foundAt.keySet().retainAll(uncommitted);
    uncommitted.forEach(path -> foundAt.putIfAbsent(path, now));
    return new Round(
        config.text(),
        LoadOrder.of(settled, FileTask::path),
        stillUnsettled.keySet(),
        settlesIn,
        notices,
        WaitingFiles.foundAt(foundAt.values()));
  }

  /**
   * Also counts from when the file was first seen, in case the store's clock is ahead of this
   * machine's.
   */
  private FirstSeen firstSeen(Found found, long now) {
    FirstSeen before = unsettled.get(found.path());
    return before != null && before.token().equals(found.file().token())
        ? before
        : new FirstSeen(
            found.area().location() + "/" + found.file().key(),
            found.file().token(),
            Math.min(now, found.file().touchedAt()));
  }

  private boolean isNew(String path, StoredFile file) {
    String token = file.token();
    FileTask beingLoaded = inFlight.get(path);
    if (beingLoaded != null) {
      return !beingLoaded.file().token().equals(token);
    }
    DiscoveryState state = states.of(path);
    return !state.token().equals(token)
        || (state.isRetriedBy(config.config().fingerprint())
            && (!state.isRetriedLater() || retries.isDue(path)));
  }

  /**
   * A folder of the unnamed area may have another area's name. Its files would then get the same
   * paths as that area's, so they are not read.
   */
  private boolean clashes(Found found, List<Event> notices) {
    for (Listing other : listings) {
      String name = other.area().name();
      if (found.area().name().isEmpty() && !name.isEmpty() && found.path().startsWith(name + "/")) {
        if (clashes.add(name)) {
          String message =
              "The folder %s in %s is not read, as another landing area has its name. Rename one of them."
                  .formatted(name, found.area().location());
          notices.add(CautionKind.FOLDER_IGNORED.event(null, null, message));
        }
        return true;
      }
    }
    return false;
  }

  private FileTask task(Found found) {
    DiscoveryState state = states.of(found.path());
    String fingerprint = config.config().fingerprint();
    return new FileTask(
        found.area().location(),
        found.file(),
        found.path(),
        spans.areBeside(found.path()),
        state.generation(),
        state.isRetriedBy(fingerprint) ? "" : state.sha256(),
        crashCounts.crashes(
            CrashCounter.name(found.path(), found.file().token(), config.config())));
  }
}
