package io.sheetberg.layout.features;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Questions that layout keeps asking of lists of lines or terms. */
public final class Items {
  private Items() {}

  public static <T> int count(Collection<T> items, Predicate<T> test) {
    return filter(items, test).size();
  }

  public static <T> List<T> filter(Collection<T> items, Predicate<T> test) {
    List<T> passed = new ArrayList<>(items);
    passed.removeIf(test.negate());
    return passed;
  }

  public static <T> boolean any(Collection<T> items, Predicate<T> test) {
    return Iterables.any(items, test::test);
  }

  public static <T> boolean all(Collection<T> items, Predicate<T> test) {
    return Iterables.all(items, test::test);
  }

  public static <T> T find(List<T> items, Predicate<T> test, T otherwise) {
    return Objects.requireNonNull(Iterables.find(items, test::test, otherwise));
  }

  public static <T> T get(List<T> items, int at, T otherwise) {
    return at < items.size() ? items.get(at) : otherwise;
  }

  public static <T> T last(List<T> items) {
    return items.get(items.size() - 1);
  }

  /** Those of the items from one index up to another that exist. */
  public static <T> List<T> between(List<T> items, int from, int to) {
    int end = Math.max(0, Math.min(items.size(), to));
    return items.subList(Math.max(0, Math.min(from, end)), end);
  }

  /** Those of some lines that have several cells. */
  public static List<Line> wide(List<Line> lines) {
    return filter(lines, line -> !line.isLone());
  }

  /** The parts of some lines that lie between two columns. */
  public static List<Line> slice(List<Line> lines, int first, int last) {
    List<Line> slices = new ArrayList<>();
    int gap = 0;
    for (Line line : lines) {
      Line part = line.within(first, last, gap + line.gap);
      gap = part == null ? gap + line.gap + 1 : 0;
      if (part != null) {
        slices.add(part);
      }
    }
    return slices;
  }
}
