package io.sheetberg.settings;

import com.google.common.base.Splitter;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.support.SetupException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The landing areas that a warehouse remembers. Paths are relative to their area, so two folders'
 * {@code report.xlsx} would replace each other, and one folder under two names would count twice.
 */
public final class KnownAreas {
  /** A line for each area: its name, a tab, its location. */
  private static final String KEY = Warehouse.OWN_FILES + "landing";

  private KnownAreas() {}

  public static List<ResolvedArea> read(Store warehouse) {
    String lines = warehouse.readText(KEY).orElse("");
    return lines
        .lines()
        .map(line -> Splitter.on('\t').limit(2).splitToList(line))
        .map(fields -> ResolvedArea.at(fields.get(1), fields.get(0)))
        .toList();
  }

  /** Adds areas to those remembered, or refuses them. */
  public static void remember(Store warehouse, List<ResolvedArea> areas) {
    Map<String, String> locations = new TreeMap<>();
    read(warehouse).forEach(known -> locations.put(known.name(), known.location()));
    Map<String, String> before = Map.copyOf(locations);
    for (ResolvedArea area : areas) {
      String known = locations.put(area.name(), area.location());
      if (known != null && !known.equals(area.location()) && !known.equals(area.movedFrom())) {
        throw new SetupException(
            """
            This warehouse's landing area is %s, and files of the same name in %s would replace its rows. In sheetberg.yaml:
              if the area has moved:    landing: {location: "%2$s", moved_from: "%1$s"}
              if this is a second area: landing: {location: "%2$s", name: NAME}
            To keep these files apart from the others, choose another warehouse with --warehouse."""
                .formatted(known, area.location()));
      }
    }
    locations.forEach((name, location) -> refuseOverlap(name, location, locations));
    if (!locations.equals(before)) {
      String lines =
          locations.entrySet().stream()
              .map(area -> area.getKey() + "\t" + area.getValue() + "\n")
              .collect(Collectors.joining());
      warehouse.writeText(KEY, lines);
    }
  }

  private static void refuseOverlap(String name, String location, Map<String, String> locations) {
    locations.forEach(
        (otherName, other) -> {
          if (!name.equals(otherName) && Locations.keyWithin(other, location + "/").isPresent()) {
            throw new SetupException(
                "The files in %s would load twice: it lies in the landing area %s, which this warehouse knows %s."
                    .formatted(
                        location,
                        other,
                        otherName.isEmpty() ? "without a name" : "as " + otherName));
          }
        });
  }
}
