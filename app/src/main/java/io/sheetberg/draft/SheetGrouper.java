package io.sheetberg.draft;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sorts sheets into tables by their headers. */
final class SheetGrouper {
  /** A header row drifts, so a new one is compared with several of those before it. */
  private static final int HEADER_SETS_KEPT = 12;

  private static final double ALIKE = 0.6;
  private static final double ALIKE_UNDER_ONE_NAME = 0.4;
  private static final Pattern NO_HEADER = Pattern.compile("column_\\d+");

  /** The words of a row of headers, and the derived name of the first sheet that has it. */
  private record HeaderSet(Set<HeaderWording> headers, String derivedName) {}

  private record Cluster(List<HeaderSet> headerSets, List<ObservedTable> sheets) {}

  private SheetGrouper() {}

  /** The largest first. A sheet without headers is in no group. */
  static List<SheetGroup> of(List<ObservedTable> sheets) {
    List<Cluster> clusters = new ArrayList<>();
    byHeaders(sheets).entrySet().stream()
        .filter(alike -> !alike.getKey().isEmpty())
        .sorted(Comparator.comparingInt(alike -> -alike.getValue().size()))
        .forEach(alike -> place(alike.getKey(), alike.getValue(), clusters));
    return clusters.stream()
        .flatMap(cluster -> ParallelSheets.separate(cluster.sheets()).stream())
        .sorted(Comparator.comparingLong(SheetGroup::records).reversed())
        .toList();
  }

  private static Map<Set<HeaderWording>, List<ObservedTable>> byHeaders(
      List<ObservedTable> sheets) {
    Map<String, HeaderWording> wordings = new HashMap<>();
    Map<Set<HeaderWording>, List<ObservedTable>> byHeaders = new LinkedHashMap<>();
    for (ObservedTable sheet : sheets) {
      Set<HeaderWording> headers =
          sheet.columns().stream()
              .map(ObservedTable.SampledColumn::header)
              .filter(header -> !NO_HEADER.matcher(header).matches())
              .map(header -> wordings.computeIfAbsent(header, SheetGrouper::undated))
              .collect(Collectors.toSet());
      byHeaders.computeIfAbsent(headers, unused -> new ArrayList<>()).add(sheet);
    }
    return byHeaders;
  }

  private static HeaderWording undated(String header) {
    return new HeaderWording(HeaderWording.of(header).words(), List.of());
  }

  private static void place(
      Set<HeaderWording> headers, List<ObservedTable> sheets, List<Cluster> clusters) {
    HeaderSet headerSet = new HeaderSet(headers, sheets.get(0).derivedName());
    Cluster nearest = null;
    double best = 0;
    for (Cluster cluster : clusters) {
      for (HeaderSet known : cluster.headerSets()) {
        double likeness = likeness(headerSet, known);
        if (likeness > best) {
          nearest = cluster;
          best = likeness;
        }
      }
    }
    if (nearest == null) {
      nearest = new Cluster(new ArrayList<>(), new ArrayList<>());
      clusters.add(nearest);
    }
    if (nearest.headerSets().size() < HEADER_SETS_KEPT) {
      nearest.headerSets().add(headerSet);
    }
    nearest.sheets().addAll(sheets);
  }

  /** The share of their headers that two rows have in common; 0 if it is too small. */
  private static double likeness(HeaderSet first, HeaderSet second) {
    int same = Sets.intersection(first.headers(), second.headers()).size();
    double size = (first.headers().size() + second.headers().size()) / 2.0;
    if (same < size / 5) {
      return 0;
    }
    double near = Math.min(reworded(first, second), reworded(second, first));
    double share = (same + 0.75 * near) / size;
    boolean isOneName = first.derivedName().equals(second.derivedName());
    return share > (isOneName ? ALIKE_UNDER_ONE_NAME : ALIKE) ? share : 0;
  }

  private static long reworded(HeaderSet headerSet, HeaderSet other) {
    List<HeaderWording> others = List.copyOf(Sets.difference(other.headers(), headerSet.headers()));
    return Sets.difference(headerSet.headers(), other.headers()).stream()
        .filter(
            own ->
                others.stream().anyMatch(o -> own.likeness(o) == HeaderWording.Likeness.CONTAINED))
        .count();
  }
}
