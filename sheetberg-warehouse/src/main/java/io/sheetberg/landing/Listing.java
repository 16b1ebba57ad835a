package io.sheetberg.landing;

import io.sheetberg.conform.context.DeliveryNames;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.support.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The deliveries in one landing area: not lock files, hidden files, unfinished uploads or the job's
 * own.
 */
public final class Listing implements AutoCloseable {
  private static final int FEW_KEYS = 10;

  /** So many keys are listed in the time that it takes to look up one. */
  private static final int LISTED_IN_A_LOOKUP = 200;

  private final ResolvedArea area;
  private final Store store;
  private final List<String> excluded;
  private final Map<String, String> unreadable = new TreeMap<>();
  private long listed;

  /**
   * @param warehouse like {@code configLocation}, never a delivery even if it lies in the area
   */
  public Listing(ResolvedArea area, String warehouse, @Nullable String configLocation) {
    if (Locations.keyWithin(warehouse, area.location() + "/").isPresent()) {
      throw new SetupException(
          "The landing area "
              + area.location()
              + " lies in the warehouse. Give the warehouse a folder of its own.");
    }
    this.area = area;
    this.store = Store.at(area.location());
    this.excluded =
        Stream.of(warehouse + "/", configLocation)
            .filter(Objects::nonNull)
            .flatMap(location -> Locations.keyWithin(area.location(), location).stream())
            .toList();
  }

  /**
   * Refuses a folder that is not there, which would otherwise look like an empty one, and a bucket
   * that cannot be listed, before the warehouse remembers either.
   */
  public static void requireFolder(ResolvedArea area) {
    if (Locations.isS3(area.location())) {
      try (Store bucket = Store.at(area.location())) {
        bucket.list(".probe/");
      }
    } else if (!Files.isDirectory(Path.of(area.location()))) {
      throw new SetupException(
          Files.exists(Path.of(area.location()))
              ? area.location() + " is a file. Name the folder that files land in."
              : "The landing folder " + area.location() + " does not exist.");
    }
  }

  public ResolvedArea area() {
    return area;
  }

  public Store store() {
    return store;
  }

  public void forEach(Consumer<StoredFile> deliveries) {
    listed = 0;
    unreadable.clear();
    store.list(
        "",
        this::isDelivery,
        file -> {
          listed++;
          if (isDelivery(file.key())) {
            deliveries.accept(file);
          }
        },
        (key, cause) ->
            unreadable.put(
                area.path(key),
                "Cannot look into %s/%s (%s), so nothing in it loads. Give Sheetberg's user read permission; it is tried again at each listing."
                    .formatted(area.location(), key, cause.getClass().getSimpleName())));
  }

  /** What the last listing could not look into: each path, with a message. */
  public Map<String, String> unreadable() {
    return unreadable;
  }

  /** Hands over at least the deliveries at some locations; all of them, if that is quicker. */
  public void forEachAt(Collection<String> locations, Consumer<StoredFile> deliveries) {
    List<String> keys =
        locations.stream()
            .flatMap(location -> Locations.keyWithin(area.location(), location).stream())
            .toList();
    if (keys.size() > FEW_KEYS + listed / LISTED_IN_A_LOOKUP) {
      forEach(deliveries);
    } else {
      keys.forEach(key -> find(key).ifPresent(deliveries));
    }
  }

  /** The least time until the next listing, which on S3 keeps them to 20 requests a minute. */
  public long pauseMillis() {
    return Locations.isS3(area.location()) ? 3 * listed : 0;
  }

  /** The delivery under a key, if there is one. */
  Optional<StoredFile> find(String key) {
    return isDelivery(key) ? store.find(key) : Optional.empty();
  }

  @Override
  public void close() {
    store.close();
  }

  private boolean isDelivery(String key) {
    for (String own : excluded) {
      if (own.endsWith("/") ? key.startsWith(own) : key.equals(own)) {
        return false;
      }
    }
    return DeliveryNames.isDelivery(key);
  }
}
