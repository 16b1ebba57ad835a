package io.sheetberg.values;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A function that remembers its results for short texts. The files of a feed repeat their headers
 * and names, so each is worked out once. Threads may share it.
 */
public final class Memo<V> implements Function<String, V> {
  private static final int MOST_TEXTS = 4096;
  private static final int LONGEST = 120;

  private final Function<String, V> function;
  private final Map<String, V> known = new ConcurrentHashMap<>();

  /** The function's result must depend on the text alone, and be immutable. */
  public Memo(Function<String, V> function) {
    this.function = function;
  }

  @Override
  public V apply(String text) {
    V result = known.get(text);
    if (result == null) {
      result = function.apply(text);
      if (known.size() >= MOST_TEXTS) {
        known.clear();
      }
      if (text.length() <= LONGEST) {
        known.put(text, result);
      }
    }
    return result;
  }
}
