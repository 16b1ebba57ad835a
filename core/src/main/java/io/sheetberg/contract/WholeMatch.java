package io.sheetberg.contract;

import com.google.re2j.Pattern;
import java.util.function.Predicate;

/** The fastest way to match whole texts against a contract's pattern in linear time. */
public final class WholeMatch {
  private static final String CHARACTER =
      "(?:\\\\[dw./-]|\\[(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\\d-\\d|[\\w ])+-?\\]|[\\w /-])";
  private static final String FIXED = "(?:" + CHARACTER + "(?:\\{[1-9]\\d?\\})?)*";
  private static final String VARIABLE = "(?:" + CHARACTER + "(?:[+*?]|\\{\\d,[1-9]?\\d?\\}))?";

  /** With at most one part of open length, backtracking is linear too, and several times faster. */
  private static final Pattern PLAIN = Pattern.compile("\\^?" + FIXED + VARIABLE + FIXED + "\\$?");

  private WholeMatch() {}

  /** Threads may share the result. */
  public static Predicate<String> of(Pattern pattern) {
    return pattern.flags() == 0 && PLAIN.matches(pattern.pattern())
        ? java.util.regex.Pattern.compile(pattern.pattern()).asMatchPredicate()
        : pattern::matches;
  }
}
