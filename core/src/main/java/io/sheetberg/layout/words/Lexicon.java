package io.sheetberg.layout.words;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Pattern;

/** The entries of {@code lexicon.txt}, which holds every word and phrase that layout knows. */
final class Lexicon {
  private static final ListMultimap<String, String> ENTRIES = read();

  private Lexicon() {}

  static Set<String> words(String entry) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(String.join(" ", ENTRIES.get(entry))));
  }

  static Pattern pattern(String entry) {
    return Pattern.compile(
        String.join("|", ENTRIES.get(entry)), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  private static ListMultimap<String, String> read() {
    ListMultimap<String, String> entries = ArrayListMultimap.create();
    String name = "";
    try {
      URL file = Resources.getResource(Lexicon.class, "lexicon.txt");
      for (String line : Resources.readLines(file, StandardCharsets.UTF_8)) {
        if (line.startsWith(" ")) {
          entries.put(name, line.strip());
        } else if (!line.startsWith("#")) {
          name = line;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }
}
