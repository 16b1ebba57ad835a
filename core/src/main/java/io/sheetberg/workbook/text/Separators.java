package io.sheetberg.workbook.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the character between a text file's fields. Each line votes for the candidates in it, but
 * only weakly for one that it uses as prose or a number would: before a space, or as a comma
 * between digits. So neither titles nor decimal commas outvote a header.
 */
final class Separators {
  /** For a file of one column: the unit separator, which typed text does not hold. */
  static final char NONE = '\u001f';

  /** In a tie the first wins, being the least likely to stand in a value. */
  static final ImmutableList<Character> CANDIDATES = ImmutableList.of('\t', '|', ';', ',');

  /** Database exports use these. They also stand in values, so they need every line's vote. */
  private static final char[] RARE = {'\u0001', '^', '~'};

  /** R's {@code write.table} puts spaces between names in quotes. */
  private static final Pattern SPACED_HEADER = Pattern.compile("\"[^\"]*+\"(?: \"[^\"]*+\")++");

  private static final CharMatcher COMMAS = CharMatcher.anyOf(",;");
  private static final int STRONG_VOTE = 10;
  private static final int MOST_LINES = 300;
  private static final Pattern DECLARATION =
      Pattern.compile("\"?sep=(.)\"?[\t|;,]*(?:[\r\n]|$)", Pattern.CASE_INSENSITIVE);
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?<![^\t|;,\u0001^~\r\n]) ?(?:\"(?:[^\"\\\\]++|\\\\\"(?![\r\n]|[\t|;,]\\S)|\\\\)*+\")++");
  private static final Pattern NUMBER =
      Pattern.compile(
          "[^\\p{L}\\d,]*+(?:\\d[\\d. ]*+,\\d++|\\d{1,3}(?:,\\d{3})++[.\\d]*+)[^\\p{L}\\d,]*+");

  private Separators() {}

  /** Whether the first line is Excel's {@code sep=;}, which is no part of the data. */
  static boolean isDeclared(String head) {
    return DECLARATION.matcher(head).lookingAt();
  }

  static char find(String head) {
    Matcher declaration = DECLARATION.matcher(head);
    if (declaration.lookingAt()) {
      return declaration.group(1).charAt(0);
    }
    String unquoted = head.indexOf('"') < 0 ? head : QUOTED.matcher(head).replaceAll("q");
    List<String> lines =
        unquoted.lines().filter(line -> !line.isBlank()).limit(MOST_LINES).toList();
    if (SPACED_HEADER.matcher(head.lines().findFirst().orElse("")).matches()) {
      return ' ';
    }
    char common = findCommon(lines);
    for (char rare : RARE) {
      if (isOnEveryLineAlike(belowTitles(lines, rare), rare)
          && !isOnEveryLineAlike(lines, common)) {
        return rare;
      }
    }
    return common;
  }

  private static char findCommon(List<String> lines) {
    char best = NONE;
    int mostVotes = 0;
    for (char candidate : CANDIDATES) {
      int least = isOnMostLinesAlike(lines, candidate) ? STRONG_VOTE / 2 : 1;
      int votes =
          lines.stream()
              .mapToInt(line -> vote(line, candidate))
              .map(vote -> vote == 0 ? 0 : Math.max(vote, least))
              .sum();
      if (votes > mostVotes) {
        best = candidate;
        mostVotes = votes;
      }
    }
    return mostVotes == 0 || isOneColumn(lines, best) ? NONE : best;
  }

  /** A line without the character may as well be a header over ranges such as {@code 1~5}. */
  private static List<String> belowTitles(List<String> lines, char candidate) {
    List<String> rest = lines.stream().dropWhile(line -> line.indexOf(candidate) < 0).toList();
    return !rest.isEmpty() && CharMatcher.is(candidate).countIn(rest.get(0)) > 1 ? rest : lines;
  }

  /** The last line is left out, since it may be cut off or be a trailer. */
  private static boolean isOnEveryLineAlike(List<String> lines, char candidate) {
    int[] counts =
        lines.stream()
            .limit(Math.max(2, lines.size() - 1))
            .mapToInt(CharMatcher.is(candidate)::countIn)
            .distinct()
            .toArray();
    return lines.size() > 1 && counts.length == 1 && counts[0] > 0;
  }

  /** Whether most lines have the character equally often, as prose seldom does. */
  private static boolean isOnMostLinesAlike(List<String> lines, char candidate) {
    Map<Integer, Long> linesByCount =
        lines.stream()
            .collect(
                Collectors.groupingBy(CharMatcher.is(candidate)::countIn, Collectors.counting()));
    linesByCount.remove(0);
    return linesByCount.values().stream().anyMatch(alike -> alike * 3 > lines.size() * 2L);
  }

  private static int vote(String line, char candidate) {
    int vote = 0;
    for (int at = line.indexOf(candidate); at >= 0; at = line.indexOf(candidate, at + 1)) {
      char before = at > 0 ? line.charAt(at - 1) : candidate;
      char after = at + 1 < line.length() ? line.charAt(at + 1) : candidate;
      boolean inNumber = candidate == ',' && Character.isDigit(before) && Character.isDigit(after);
      boolean inProse = candidate != '\t' && after == ' ' && before != ' ';
      // Some writers put a tab beside the separator, to align the fields or to keep them text.
      boolean isPadding = candidate == '\t' && (COMMAS.matches(before) || COMMAS.matches(after));
      if (!inNumber && !inProse && !isPadding) {
        return STRONG_VOTE;
      }
      vote = 1;
    }
    return vote;
  }

  /** Under a header of one field, the character is only in numbers or in the odd line of prose. */
  private static boolean isOneColumn(List<String> lines, char candidate) {
    if (lines.get(0).indexOf(candidate) >= 0) {
      return false;
    }
    List<String> split = lines.stream().filter(CharMatcher.is(candidate)::matchesAnyOf).toList();
    boolean weak = split.stream().allMatch(line -> vote(line, candidate) < STRONG_VOTE);
    return weak
        && (split.size() * 2 <= lines.size()
            || split.stream().allMatch(line -> NUMBER.matcher(line).matches()));
  }
}
