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
final class Grouping {
  /** A header row drifts, so a new one is compared with several of those before it. */
  private static final int SHAPES_KEPT = 12;

  private static final double ALIKE = 0.6;
  private static final double ALIKE_UNDER_ONE_NAME = 0.4;
  private static final Pattern NO_HEADER = Pattern.compile("column_\\d+");

  /** The words of a row of headers, and the derived name of the first sheet that has it. */
  private record Shape(Set<Wording> headers, String derivedName) {}

  private record Kin(List<Shape> shapes, List<Sighting> sheets) {}

  private Grouping() {}

  /** The largest first. A sheet without headers is in no group. */
  static List<Group> of(List<Sighting> sheets) {
    List<Kin> kins = new ArrayList<>();
    byHeaders(sheets).entrySet().stream()
        .filter(alike -> !alike.getKey().isEmpty())
        .sorted(Comparator.comparingInt(alike -> -alike.getValue().size()))
        .forEach(alike -> place(alike.getKey(), alike.getValue(), kins));
    return kins.stream()
        .flatMap(kin -> Rivals.separate(kin.sheets()).stream())
        .sorted(Comparator.comparingLong(Group::records).reversed())
        .toList();
  }

  private static Map<Set<Wording>, List<Sighting>> byHeaders(List<Sighting> sheets) {
    Map<String, Wording> wordings = new HashMap<>();
    Map<Set<Wording>, List<Sighting>> byHeaders = new LinkedHashMap<>();
    for (Sighting sheet : sheets) {
      Set<Wording> headers =
          sheet.columns().stream()
              .map(Sighting.Column::header)
              .filter(header -> !NO_HEADER.matcher(header).matches())
              .map(header -> wordings.computeIfAbsent(header, Grouping::unstamped))
              .collect(Collectors.toSet());
      byHeaders.computeIfAbsent(headers, unused -> new ArrayList<>()).add(sheet);
    }
    return byHeaders;
  }

  private static Wording unstamped(String header) {
    return new Wording(Wording.of(header).words(), List.of());
  }

  private static void place(Set<Wording> headers, List<Sighting> sheets, List<Kin> kins) {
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
    List<Wording> others = List.copyOf(Sets.difference(other.headers(), shape.headers()));
    return Sets.difference(shape.headers(), other.headers()).stream()
        .filter(own -> others.stream().anyMatch(o -> own.likeness(o) == Wording.Likeness.CONTAINED))
        .count();
  }
}
