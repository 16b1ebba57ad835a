package io.sheetberg.values;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Respells the dates of other languages and eras in the forms that {@link DateText} reads. This is
 * the slow way, for texts that it has not read as they are.
 */
final class LocalDates {
  /** The year before the first of each era of Japan, and of the calendar of Taiwan. */
  private static final Map<String, Integer> ERAS =
      Map.of("令和", 2018, "平成", 1988, "昭和", 1925, "民國", 1911, "民国", 1911);

  private static final Pattern ERA = Pattern.compile("^(令和|平成|昭和|民國|民国) ?(\\d{1,3}|元)(?=年)");
  private static final Pattern NAMED_MONTH =
      Pattern.compile("^(\\d\\d?)\\.?[ -](\\p{L}[\\p{L}\\p{M}.]*?)\\.?[ -](?=(?:19|20|25)\\d\\d)");

  /** The word for "year" after a date, and an East Asian weekday. */
  private static final Pattern TRIMMINGS =
      Pattern.compile("(?<=\\d{4})\\h?[гр]\\.| ?[(（][日月火水木金土월화수목금토일][)）]");

  private static final Pattern TIME_UNITS =
      Pattern.compile("(\\d\\d?)[時时시] ?(\\d\\d)[分분](?: ?(\\d\\d)[秒초])?");
  private static final Pattern HALF_OF_DAY = Pattern.compile("(?:(午前|上午|오전)|午後|下午|오후) ?([\\d:]++)");

  /** Loaded when a text first needs it. */
  private static final class MonthNames {
    static final Map<String, String> IN_ENGLISH = load();

    private static Map<String, String> load() {
      Map<String, String> english = new HashMap<>();
      for (String line : ResourceText.lines(LocalDates.class, "month-names.txt")) {
        List<String> names = Splitter.on(' ').splitToList(line);
        names.forEach(name -> english.put(name, names.get(0)));
      }
      return english;
    }
  }

  private LocalDates() {}

  /** A quick look, which spares codes, addresses and prose the patterns. */
  static boolean mayBeOne(String text) {
    char first = text.charAt(0);
    if (!TextCursor.isDigit(first)) {
      return OtherDigits.isOne(first) || "令平昭民".indexOf(first) >= 0;
    }
    int digitsInRow = 0;
    boolean hasYear = false;
    boolean isLocal = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      digitsInRow = TextCursor.isDigit(c) ? digitsInRow + 1 : 0;
      hasYear |= digitsInRow == 4;
      isLocal |= c >= 0x80 || (!hasYear && at <= "31. ".length() && TextCursor.isLetter(c));
    }
    return hasYear && isLocal;
  }

  static String respell(String local) {
    String text = OtherDigits.narrowed(local);
    text = ERA.matcher(text).replaceFirst(LocalDates::commonYear);
    text = NAMED_MONTH.matcher(text).replaceFirst(LocalDates::inEnglish);
    text = TRIMMINGS.matcher(text).replaceAll("");
    text =
        TIME_UNITS.matcher(text).replaceFirst(time -> time.group(3) == null ? "$1:$2" : "$1:$2:$3");
    return HALF_OF_DAY
        .matcher(text)
        .replaceFirst(time -> time.group(1) != null ? "$2 AM" : "$2 PM");
  }

  private static String commonYear(MatchResult era) {
    int year = era.group(2).equals("元") ? 1 : Integer.parseInt(era.group(2));
    return String.valueOf(ERAS.getOrDefault(era.group(1), 0) + year);
  }

  /** Null for a word that is no month's name. */
  static @Nullable String englishMonth(String word) {
    return MonthNames.IN_ENGLISH.get(word.toLowerCase(Locale.ROOT));
  }

  private static String inEnglish(MatchResult date) {
    String month = englishMonth(date.group(2));
    return month == null ? "$0" : "$1 " + month + " ";
  }
}
