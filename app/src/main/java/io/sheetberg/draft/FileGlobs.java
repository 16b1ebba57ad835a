package io.sheetberg.draft;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.sheetberg.contract.Glob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The widest globs that match some files and no others, so that next month's file matches too. */
final class FileGlobs {
  private static final Pattern DIGITS = Pattern.compile("\\d+(?:[-_. ]\\d+)*");
  private static final CharMatcher LETTER = CharMatcher.forPredicate(Character::isLetter);

  private FileGlobs() {}

  /** Where another file differs only in case, the last resort matches it as well. */
  static List<String> of(Collection<String> own, Collection<String> others) {
    List<Glob> chosen = new ArrayList<>();
    Map<String, Boolean> isExclusive = new HashMap<>();
    for (String path : own) {
      if (chosen.stream().noneMatch(glob -> glob.matches(path))) {
        // A glob has no escapes, so "any one character" stands for each of its own signs.
        String exact = CharMatcher.anyOf("*{}").replaceFrom(path, '?');
        String widest =
            widenings(exact).stream()
                .filter(
                    text ->
                        isExclusive.computeIfAbsent(
                            text, glob -> others.stream().noneMatch(Glob.path(glob)::matches)))
                .findFirst()
                .orElse(exact);
        chosen.add(Glob.path(widest));
      }
    }
    return chosen.stream().map(Glob::toString).toList();
  }

  static String starDigits(String name) {
    return DIGITS.matcher(name).replaceAll("*");
  }

  /** From the widest. */
  private static List<String> widenings(String exact) {
    List<String> globs = new ArrayList<>();
    for (String path : List.of(starDigits(exact), exact)) {
      List<String> parts = Splitter.on('/').splitToList(path);
      String folder = "";
      for (String part : parts.subList(0, parts.size() - 1)) {
        folder += part + "/";
        globs.add(folder + "**");
      }
      globs.add(folder + "*");
      String name = parts.get(parts.size() - 1);
      for (int end = 1; end < name.length(); end++) {
        if (LETTER.matches(name.charAt(end - 1)) && !LETTER.matches(name.charAt(end))) {
          globs.add(folder + name.substring(0, end) + "*");
        }
      }
      globs.add(path);
    }
    return globs;
  }
}
