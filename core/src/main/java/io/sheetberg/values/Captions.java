package io.sheetberg.values;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the caption of a table says about it that stays the same from file to file. */
public final class Captions {

  private static final int LONGEST_CAPTION = 200;
  private static final int MOST_WORDS_IN_A_NAME = 12;
  private static final Pattern NUMBERING =
      Pattern.compile(
          "(?i)\\W*(?:(?:table|tab|figure|fig|section|part|annex|schedule)\\W*[a-z]?\\d[\\d.]*[a-z]?"
              + "|\\d\\d?[a-z]?[.)]|[a-z][.)])(?![a-z\\d])");
  private static final Pattern PASSING =
      Pattern.compile("\\b(?:\\d+|continued|contd?|page|of|the|for|as|at)\\b");

  private Captions() {}

  /** Its words without periods and numbers. "Table 2" stays only if it is all that there is. */
  public static String words(String caption) {
    String text = Ascii.truncate(caption, LONGEST_CAPTION, "");
    Matcher numbering = NUMBERING.matcher(text);
    int start = numbering.lookingAt() ? numbering.end() : 0;
    String rest = PeriodName.of(text.substring(start).replace('/', '-')).rest();
    String words =
        Names.words(PASSING.matcher(Names.words(PeriodQualifiers.without(rest))).replaceAll(" "));
    return words.isEmpty() ? Names.words(text.substring(0, start)) : words;
  }

  /** A table's name, followed by those of a caption's {@link #words} that it lacks. */
  public static String table(String table, String words) {
    List<String> own = Splitter.on('_').splitToList(table);
    String added =
        Splitter.on(' ')
            .omitEmptyStrings()
            .splitToStream(words)
            .filter(word -> !own.contains(word))
            .limit(MOST_WORDS_IN_A_NAME)
            .collect(Collectors.joining(" "));
    return added.isEmpty() ? table : Names.table(table + " " + added);
  }
}
