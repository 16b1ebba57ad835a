package io.sheetberg.draft.groups;

import io.sheetberg.values.Names;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells names of places from other words. Files for North and South are parts of one whole, while
 * Budget and Actual are not.
 */
public final class Places {
  private static final Pattern COMPASS =
      Pattern.compile(
          "(?:(?:north|south|east|west)(?:ern)?|central|midlands|nord|sud|ost|mitte|norte|sur|sul|[eo]?este?|ouest|ovest|leste|centr[eo]|noord|zuid|oost){1,2}|emea|apac|amer|americas|latam");
  private static final Set<String> COUNTRIES =
      Arrays.stream(Locale.getISOCountries())
          .map(code -> Names.key(new Locale("", code).getDisplayCountry(Locale.ENGLISH)))
          .collect(Collectors.toSet());
  private static final Set<String> CITIES =
      ZoneId.getAvailableZoneIds().stream()
          .filter(zone -> zone.matches("(Africa|America|Asia|Australia|Europe)/.*"))
          .map(zone -> Names.key(zone.substring(zone.lastIndexOf('/'))))
          .collect(Collectors.toSet());

  private Places() {}

  /** What the names all are. A country beside a city may include it, so kinds do not mix. */
  public static Optional<String> kindOf(List<String> names) {
    List<String> keys = names.stream().map(Names::key).toList();
    if (keys.stream().allMatch(COMPASS.asMatchPredicate())) {
      return Optional.of("region");
    }
    if (COUNTRIES.containsAll(keys)) {
      return Optional.of("country");
    }
    return CITIES.containsAll(keys) ? Optional.of("city") : Optional.empty();
  }
}
