package io.sheetberg.layout.words;

import com.google.common.base.Splitter;
import io.sheetberg.values.ResourceText;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The entries of {@code lexicon.txt}, which holds every word and phrase that layout knows. */
final class Lexicon {
  private static final List<String> LINES = ResourceText.lines(Lexicon.class, "lexicon.txt");

  private Lexicon() {}

  static Set<String> words(String entry) {
    return lines(entry).flatMap(Splitter.on(' ')::splitToStream).collect(Collectors.toSet());
  }

  static Pattern pattern(String entry) {
    return Pattern.compile(lines(entry).collect(Collectors.joining("|", "(?iu)", "")));
  }

  private static Stream<String> lines(String entry) {
    Stream<String> below = LINES.stream().skip(LINES.indexOf(entry) + 1L);
    return below.takeWhile(line -> line.startsWith(" ")).map(String::strip);
  }
}
