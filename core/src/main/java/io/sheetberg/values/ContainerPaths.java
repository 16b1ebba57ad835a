package io.sheetberg.values;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths of the files in zips and e-mails, such as {@code pack.zip/North.xlsx}. */
public final class ContainerPaths {
  private static final Pattern CONTAINER = Pattern.compile("(?i)(?<![^/])[^/]*\\.(?:zip|eml|msg)/");

  private ContainerPaths() {}

  /**
   * What leads the paths of a container's members. A container without the usual extension gains it
   * there, so that a path alone shows which of its names are containers.
   */
  public static String prefix(String container, String extension) {
    String name = container.substring(container.lastIndexOf('/') + 1) + "/";
    return container + (CONTAINER.matcher(name).matches() ? "/" : "." + extension + "/");
  }

  /** Every prefix that the members of a container at this path can have. */
  public static List<String> prefixes(String container) {
    return Stream.of("zip", "eml", "msg").map(each -> prefix(container, each)).distinct().toList();
  }

  /**
   * The paths at which a member's outermost container may have landed: with its extension, and
   * without. Empty for a file in no container.
   */
  public static List<String> outermost(String path) {
    Matcher container = CONTAINER.matcher(path);
    if (!container.find()) {
      return List.of();
    }
    String named = path.substring(0, container.end() - 1);
    return List.of(named, named.substring(0, named.lastIndexOf('.')));
  }

  /** The paths under which a listing may show a file: its own, and its outermost container's. */
  public static Stream<String> listedAs(String path) {
    return Stream.concat(Stream.of(path), outermost(path).stream());
  }

  /** The path that a member would have if it had been unpacked in place. */
  public static String withoutContainers(String path) {
    return CONTAINER.matcher(path).replaceAll("");
  }
}
