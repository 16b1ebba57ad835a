package io.sheetberg.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.contract.LandingArea;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.support.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A configuration with its locations resolved. Those in a file are relative to the file. */
public record Settings(
    Config config,
    @Nullable String configLocation,
    String configText,
    WarehouseSpec warehouse,
    List<ResolvedArea> configuredAreas) {

  private static final Duration READ_TIMEOUT = Duration.ofMinutes(10);

  /**
   * Reads and checks a configuration.
   *
   * @param configFile null for no configuration
   * @param warehouse takes the place of the configuration's, if given
   */
  public static Settings load(@Nullable String configFile, @Nullable String warehouse) {
    if (configFile == null) {
      return of(null, "", warehouse);
    }
    String location = Locations.resolve(configFile);
    return of(location, read(location), warehouse);
  }

  /** As {@link #load}, with the file's content in hand. */
  public static Settings of(@Nullable String location, String text, @Nullable String warehouse) {
    String file = location == null ? Locations.resolve("sheetberg.yaml") : location;
    Config config = parse(text, location);
    String tables =
        warehouse != null || config.warehouse() == null
            ? Locations.resolve(Objects.requireNonNullElse(warehouse, "warehouse"))
            : Locations.beside(file, config.warehouse());
    return new Settings(
        config,
        location,
        text,
        new WarehouseSpec(tables, config.catalog(), config.database()),
        config.landing().stream().map(area -> resolve(area, file)).toList());
  }

  public static Config parse(String text, @Nullable String location) {
    return text.isEmpty()
        ? Config.EMPTY
        : ConfigLoader.parse(text, Objects.requireNonNullElse(location, "sheetberg.yaml"));
  }

  public static String read(String location) {
    return Locations.read(location)
        .map(bytes -> new String(bytes, UTF_8))
        .orElseThrow(() -> new SetupException("There is no configuration file " + location + "."));
  }

  /** The configured landing areas, and then any others that the warehouse remembers. */
  public List<ResolvedArea> knownAreas() {
    try (Store store = warehouse.openStore()) {
      return Stream.concat(
              configuredAreas.stream(),
              KnownAreas.read(store).stream()
                  .filter(
                      known ->
                          configuredAreas.stream().noneMatch(a -> a.name().equals(known.name()))))
          .toList();
    }
  }

  /** The area that a user named; else the configured ones; else the remembered ones. */
  public List<ResolvedArea> areas(@Nullable String named) {
    if (named != null) {
      String location = Locations.resolve(named);
      return List.of(
          knownAreas().stream()
              .filter(area -> area.location().equals(location))
              .findFirst()
              .orElse(ResolvedArea.at(location, "")));
    }
    List<ResolvedArea> areas = configuredAreas.isEmpty() ? knownAreas() : configuredAreas;
    if (areas.isEmpty()) {
      throw new SetupException("Name a landing folder, here or as `landing` in sheetberg.yaml.");
    }
    return areas;
  }

  /**
   * The job over some areas.
   *
   * @param interval null to load what is there and end
   */
  public JobSpec job(List<ResolvedArea> areas, @Nullable Duration interval) {
    return new JobSpec(
        warehouse,
        areas,
        configLocation,
        configText,
        null,
        interval,
        READ_TIMEOUT,
        UUID.randomUUID().toString());
  }

  /** The time between listings, unless a user names one. On S3, each listing is paid for. */
  public Duration interval(List<ResolvedArea> areas) {
    if (areas.stream().allMatch(area -> area.queue() != null)) {
      return Duration.ofMinutes(5);
    }
    if (areas.stream().map(ResolvedArea::location).anyMatch(Locations::isS3)) {
      return Duration.ofSeconds(30);
    }
    return Locations.isS3(warehouse.location()) ? Duration.ofSeconds(5) : Duration.ofMillis(500);
  }

  private static ResolvedArea resolve(LandingArea area, String file) {
    String location = Locations.beside(file, area.location());
    if (area.queue() != null && !(Locations.isS3(location) && area.queue().startsWith("http"))) {
      throw new SetupException(
          "In %s, the `queue` of %s must be the URL of an SQS queue, and the area must be on S3."
              .formatted(file, location));
    }
    return new ResolvedArea(
        location,
        Objects.requireNonNullElse(area.name(), ""),
        area.movedFrom() == null ? null : Locations.beside(file, area.movedFrom()),
        area.queue());
  }
}
