package io.sheetberg.contract;

import com.google.common.base.CharMatcher;
import io.sheetberg.values.NearMatch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The errors found in one configuration file so far. */
final class ConfigErrors {
  private record Problem(int line, String message) {}

  private final String fileName;
  private final List<Problem> found = new ArrayList<>();

  ConfigErrors(String fileName) {
    this.fileName = fileName;
  }

  void add(int line, String message) {
    found.add(new Problem(line, CharMatcher.anyOf("\r\n").collapseFrom(message, ' ')));
  }

  boolean isEmpty() {
    return found.isEmpty();
  }

  ConfigException toException() {
    return new ConfigException(
        found.stream()
            .distinct()
            .sorted(Comparator.comparingInt(Problem::line))
            .map(problem -> fileName + ":" + problem.line + ": " + problem.message)
            .toList());
  }

  /** The end of a message about a wrong word: the near match, or else all the choices. */
  static String suggest(String word, Collection<String> choices) {
    String near = NearMatch.of(word, choices);
    if (near != null) {
      return "did you mean \"" + near + "\"?";
    }
    return choices.isEmpty() ? "there are none" : "choose from " + String.join(", ", choices);
  }
}
