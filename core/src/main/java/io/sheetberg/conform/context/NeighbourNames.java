package io.sheetberg.conform.context;

import com.google.common.base.CharMatcher;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Gives a file the {@link YearSpans} answer that the job would give it, for callers that are handed
 * single files and so have no listing of the landing area. Not for several threads at once.
 */
public final class NeighbourNames {
  /** Lists a landing area. */
  @FunctionalInterface
  public interface Lister {
    /** Hands over the keys below {@code start}; it need enter only the {@code wanted} folders. */
    void list(String start, Predicate<String> wanted, Consumer<String> keys);
  }

  private final String lead;
  private final Lister lister;
  private final Set<String> listed = new HashSet<>();
  private YearSpans spans = new YearSpans();

  /** {@code areaName} leads each {@code source_file}, and may be empty. */
  public NeighbourNames(String areaName, Lister lister) {
    this.lead = areaName.isEmpty() ? "" : areaName + "/";
    this.lister = lister;
  }

  /** The file under {@code key} in the area, of which {@code bytes} is a local copy. */
  public Delivery delivery(Path bytes, String key) {
    if (!listed.contains(key)) {
      listAround(key);
    }
    return new Delivery(bytes, lead + key, spans.areBeside(lead + key));
  }

  private void listAround(String key) {
    String group = YearSpans.group(key);
    listed.clear();
    spans = new YearSpans();
    // A folder whose name has digits is grouped with its like, so the listing starts above it.
    int digit = CharMatcher.inRange('0', '9').indexIn(key);
    String plain = digit < 0 ? key : key.substring(0, digit);
    lister.list(
        plain.substring(0, plain.lastIndexOf('/') + 1),
        folder -> group.startsWith(YearSpans.group(folder)),
        other -> {
          if (YearSpans.group(other).equals(group) && DeliveryNames.isDelivery(other)) {
            listed.add(other);
            spans.add(lead + other);
          }
        });
  }
}
