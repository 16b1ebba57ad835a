package io.sheetberg.settings;

import io.sheetberg.store.Locations;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A landing area, with its location resolved.
 *
 * @param name leads the {@code source_file} of each of its files; may be empty
 * @param movedFrom where the warehouse remembers it, if the configuration says that it has moved
 * @param queue the SQS queue of its S3 events
 */
public record ResolvedArea(
    String location, String name, @Nullable String movedFrom, @Nullable String queue)
    implements Serializable {

  public static ResolvedArea at(String location, String name) {
    return new ResolvedArea(location, name, null, null);
  }

  /** The {@code source_file} of a location that a user gave, if it lies in one of some areas. */
  public static Optional<String> pathOf(String given, List<ResolvedArea> areas) {
    String location = Locations.resolve(given);
    return areas.stream()
        .flatMap(area -> Locations.keyWithin(area.location(), location).map(area::path).stream())
        .findFirst();
  }

  /** The {@code source_file} of one of its keys. */
  public String path(String key) {
    return name.isEmpty() ? key : name + "/" + key;
  }

  /** The key of a {@code source_file}, if that starts with this area's name. */
  public Optional<String> key(String path) {
    String prefix = path("");
    return path.startsWith(prefix)
        ? Optional.of(path.substring(prefix.length()))
        : Optional.empty();
  }
}
