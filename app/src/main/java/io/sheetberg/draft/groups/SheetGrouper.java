package io.sheetberg.draft.groups;

import com.google.common.collect.Sets;
import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts sheets into tables by their headers. */
public final class SheetGrouper {
  /** A header row drifts, so a new one is compared with several of those before it. */
  private static final int HEADER_SETS_KEPT = 12;

  private static final double ALIKE = 0.6;
  private static final double ALIKE_UNDER_ONE_NAME = 0.4;
  public static final Pattern NO_HEADER = Pattern.compile("column_\\d+");

  /** The words of a row of headers, and the names of the first sheet that has it. */
  private record HeaderSet(Set<HeaderWording> headers, String derivedName, String tab) {}

  private record Cluster(List<HeaderSet> headerSets, List<ObservedTable> sheets) {}

  private SheetGrouper() {}

  /** The largest first. A sheet without headers is in no group. */
  public static List<SheetGroup> of(List<ObservedTable> sheets) {
    List<Cluster> clusters = new ArrayList<>();
    byHeaders(sheets).entrySet().stream()
        .filter(alike -> !alike.getKey().isEmpty())
        .sorted(Comparator.comparingInt(alike -> -alike.getValue().size()))
        .forEach(alike -> place(alike.getKey(), alike.getValue(), clusters));
    joinSuccessors(clusters);
    return clusters.stream()
        .flatMap(cluster -> ParallelSheets.separate(cluster.sheets()).stream())
        .sorted(Comparator.comparingLong(SheetGroup::records).reversed())
        .toList();
  }

  /** A feed stays one table when its headers change wholesale from one period to the next. */
  private static void joinSuccessors(List<Cluster> clusters) {
    Map<String, Cluster> byName = new HashMap<>();
    for (Cluster cluster : List.copyOf(clusters)) {
      Cluster earlier =
          byName.putIfAbsent(new SheetGroup(cluster.sheets(), null).commonestName(), cluster);
      if (earlier != null && follow(earlier.sheets(), cluster.sheets())) {
        earlier.sheets().addAll(cluster.sheets());
        clusters.removeIf(other -> other.sheets().equals(cluster.sheets()));
      }
    }
  }

  private static boolean follow(List<ObservedTable> first, List<ObservedTable> second) {
    Set<@Nullable Period> periods = new HashSet<>();
    first.forEach(sheet -> periods.add(sheet.period()));
    return !periods.contains(null)
        && second.stream()
            .allMatch(sheet -> sheet.period() != null && !periods.contains(sheet.period()));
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
    HeaderSet headerSet =
        new HeaderSet(
            headers, sheets.get(0).derivedName(), SiblingTabs.describingName(sheets.get(0)));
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
    Set<HeaderWording> shared = Sets.intersection(first.headers(), second.headers());
    int same = shared.size();
    double size = (first.headers().size() + second.headers().size()) / 2.0;
    if (same < size / 5) {
      return 0;
    }
    double near = Math.min(reworded(first, second), reworded(second, first));
    double share = (same + 0.75 * near) / size;
    boolean isOneName =
        first.derivedName().equals(second.derivedName())
            || (!first.tab().isEmpty() && first.tab().equals(second.tab()));
    // That both have periods across says nothing of what they measure.
    if (!isOneName && shared.stream().allMatch(header -> header.words().isEmpty())) {
      return 0;
    }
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
