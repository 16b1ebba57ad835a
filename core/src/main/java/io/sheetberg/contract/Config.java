package io.sheetberg.contract;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A whole {@code sheetberg.yaml}.
 *
 * @param catalog Iceberg catalog properties; empty for the warehouse's default catalog
 * @param encoding of text that is not Unicode, where no contract gives one
 * @param contracts by table name, in the order written
 * @param fingerprint a hash of what affects loading (locale, encoding, unmatched and the
 *     contracts), blind to comments and formatting
 * @param views each view's query by its name
 */
public record Config(
    List<LandingArea> landing,
    @Nullable String warehouse,
    Map<String, String> catalog,
    String database,
    @Nullable Locale locale,
    @Nullable Charset encoding,
    Unmatched unmatched,
    AlertTargets alerts,
    Map<String, Contract> contracts,
    String fingerprint,
    Map<String, String> views) {

  /** What happens to a sheet that no contract claims. */
  public enum Unmatched {
    INFER,
    IGNORE
  }

  /** The configuration when there is no file. */
  public static final Config EMPTY =
      new Config(
          List.of(),
          null,
          Map.of(),
          "sheetberg",
          null,
          null,
          Unmatched.INFER,
          AlertTargets.NONE,
          Map.of(),
          "default",
          Map.of());

  public Config {
    landing = ImmutableList.copyOf(landing);
    catalog = ImmutableMap.copyOf(catalog);
    contracts = ImmutableMap.copyOf(contracts);
    views = ImmutableMap.copyOf(views);
  }

  /** The contracts whose {@code files} match a path relative to the landing area. */
  public List<Contract> contractsFor(String path) {
    return contracts.values().stream().filter(contract -> contract.matchesFile(path)).toList();
  }
}
