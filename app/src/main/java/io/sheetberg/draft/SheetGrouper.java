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
  private static final int SHAPES_KEPT = 12;

  private static final double ALIKE = 0.6;
  private static final double ALIKE_UNDER_ONE_NAME = 0.4;
  private static final Pattern NO_HEADER = Pattern.compile("column_\\d+");

  /** The words of a row of headers, and the derived name of the first sheet that has it. */
  private record Shape(Set<HeaderWording> headers, String derivedName) {}

  private record Kin(List<Shape> shapes, List<ObservedTable> sheets) {}

  private SheetGrouper() {}

  /** The largest first. A sheet without headers is in no group. */
  static List<SheetGroup> of(List<ObservedTable> sheets) {
    List<Kin> kins = new ArrayList<>();
    byHeaders(sheets).entrySet().stream()
        .filter(alike -> !alike.getKey().isEmpty())
        .sorted(Comparator.comparingInt(alike -> -alike.getValue().size()))
        .forEach(alike -> place(alike.getKey(), alike.getValue(), kins));
    return kins.stream()
        .flatMap(kin -> ParallelSheets.separate(kin.sheets()).stream())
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
              .map(ObservedTable.Column::header)
              .filter(header -> !NO_HEADER.matcher(header).matches())
              .map(header -> wordings.computeIfAbsent(header, SheetGrouper::unstamped))
              .collect(Collectors.toSet());
      byHeaders.computeIfAbsent(headers, unused -> new ArrayList<>()).add(sheet);
    }
    return byHeaders;
  }

  private static HeaderWording unstamped(String header) {
    return new HeaderWording(HeaderWording.of(header).words(), List.of());
  }

  private static void place(
      Set<HeaderWording> headers, List<ObservedTable> sheets, List<Kin> kins) {
    Shape shape = new Shape(headers, sheets.get(0).derivedName());
    Kin nearest = null;
    double best = 0;
    for (Kin kin : kins) {
      for (Shape known : kin.shapes()) {
        double likeness = likeness(shape, known);
        if (likeness > best) {
          nearest = kin;
          best = likeness;
        }
      }
    }
    if (nearest == null) {
      nearest = new Kin(new ArrayList<>(), new ArrayList<>());
      kins.add(nearest);
    }
    if (nearest.shapes().size() < SHAPES_KEPT) {
      nearest.shapes().add(shape);
    }
    nearest.sheets().addAll(sheets);
  }

  /** The share of their headers that two rows have in common; 0 if it is too small. */
  private static double likeness(Shape first, Shape second) {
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

  private static long reworded(Shape shape, Shape other) {
    List<HeaderWording> others = List.copyOf(Sets.difference(other.headers(), shape.headers()));
    return Sets.difference(shape.headers(), other.headers()).stream()
        .filter(
            own ->
                others.stream().anyMatch(o -> own.likeness(o) == HeaderWording.Likeness.CONTAINED))
        .count();
  }
}
