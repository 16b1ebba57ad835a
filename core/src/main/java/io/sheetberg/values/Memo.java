package io.sheetberg.values;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * A function of a text that remembers its latest results. The files of a feed repeat their headers
 * and names, and reading one is slow beside a small file. Threads may share it. Unlike Guava's
 * cache, it keeps no order of use, which would cost as much as many of the functions do.
 */
public final class Memo<V> implements Function<String, V> {
  /** Some thousands of headers or paths. */
  private static final int MOST_WEIGHT = 256 << 10;

  private static final int ENTRY_WEIGHT = 32;

  private final Function<String, V> function;
  private final Map<String, V> known = new ConcurrentHashMap<>();
  private final AtomicInteger weight = new AtomicInteger();

  /** The function's result must depend on the text alone, and be immutable. */
  public Memo(Function<String, V> function) {
    this.function = function;
  }

  @Override
  public V apply(String text) {
    V result = known.get(text);
    if (result == null) {
      result = function.apply(text);
      known.put(text, result);
      if (weight.addAndGet(ENTRY_WEIGHT + text.length()) > MOST_WEIGHT) {
        known.clear();
        weight.set(0);
      }
    }
    return result;
  }
}
