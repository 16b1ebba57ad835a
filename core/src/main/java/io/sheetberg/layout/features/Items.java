package io.sheetberg.layout.features;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Questions that layout keeps asking of lists of lines or terms. */
public final class Items {
  private Items() {}

  public static <T> int count(Collection<T> items, Predicate<T> test) {
    return (int) items.stream().filter(test).count();
  }

  public static <T> List<T> filter(Collection<T> items, Predicate<T> test) {
    return items.stream().filter(test).toList();
  }

  /** Those of the items from one index up to another that exist. */
  public static <T> List<T> between(List<T> items, int from, int to) {
    int end = Math.max(0, Math.min(items.size(), to));
    return items.subList(Math.max(0, Math.min(from, end)), end);
  }
}
