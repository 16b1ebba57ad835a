package io.sheetberg.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names of tables and columns that Glue and Athena accept: {@code [a-z][a-z0-9_]*}. */
public final class Names {
  /** The columns that say where a record came from. */
  public static final List<String> LINEAGE =
      List.of(
          "source_file",
          "source_sheet",
          "source_row",
          "source_period",
          "source_column",
          "source_unread");

  // Glue allows 255 bytes in a name and in a comment; the rest is room for a suffix.
  private static final int MAX_NAME = 240;
  private static final int MAX_DOC = 255;
  private static final String SPECIAL_LETTERS = "ßæœøđðþłı%#";
  private static final List<String> SPELLINGS =
      List.of("ss", "ae", "oe", "o", "d", "d", "th", "l", "i", " pct ", " no ");
  // Punctuation, except where it is all that a header has or all that tells two apart.
  private static final Map<String, String> SIGNS =
      Map.of(
          "$", "usd", "€", "eur", "£", "gbp", "¥", "yen", "₹", "inr", "<", "lt", ">", "gt", "≤",
          "le", "≥", "ge", "+", "plus");

  private static final Pattern SPACING = Pattern.compile("(?<!\\d)_|_(?!\\d)");

  private static final Memo<String> WORDS = new Memo<>(Names::findWords);
  private static final Memo<String> COLUMNS =
      new Memo<>(header -> fit(words(header), "column", "c_"));
  private static final Memo<String> COLUMN_KEYS =
      new Memo<>(column -> SPACING.matcher(column).replaceAll(""));

  private Names() {}

  /** The column for a header, or for its levels joined by spaces; {@code column} for no words. */
  public static String column(String header) {
    String name = COLUMNS.apply(header);
    return LINEAGE.contains(name) ? name + "_col" : name;
  }

  /**
   * Distinct columns for a row of headers. Repeats get {@code _1}, {@code _2}; a header without
   * words is {@code column_3} by its place in the list.
   */
  public static List<String> columns(List<String> headers) {
    List<String> plain = new ArrayList<>();
    for (String header : headers) {
      plain.add(words(header).isEmpty() ? "column_" + (plain.size() + 1) : column(header));
    }
    if (Set.copyOf(plain).size() < plain.size()) {
      spellSigns(headers, plain);
    }
    Set<String> taken = new HashSet<>(plain);
    Map<String, Integer> repeats = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String name : plain) {
      String distinct = name;
      if (repeats.putIfAbsent(name, 0) != null) {
        do {
          distinct = name + "_" + repeats.merge(name, 1, Integer::sum);
        } while (!taken.add(distinct));
      }
      names.add(distinct);
    }
    return names;
  }

  /** "Fee (£)" and "Fee ($)" are no repeats, and must not trade names when they trade places. */
  private static void spellSigns(List<String> headers, List<String> names) {
    List<String> spelt = new ArrayList<>();
    SetMultimap<String, String> spellings = HashMultimap.create();
    for (int i = 0; i < names.size(); i++) {
      spelt.add(column(withSignsSpelt(headers.get(i))));
      spellings.put(names.get(i), spelt.get(i));
    }
    for (int i = 0; i < names.size(); i++) {
      if (spellings.get(names.get(i)).size() > 1) {
        names.set(i, spelt.get(i));
      }
    }
  }

  /** The table for some words; {@code data} for none. */
  public static String table(String text) {
    String name = fit(words(text), "data", "t_");
    if (name.startsWith("ingest_")) {
      name = "t_" + name;
    }
    return isReservedTable(name) || LINEAGE.contains(name) ? name + "_data" : name;
  }

  /** Whether the name is, or could become, one of the product's own tables. */
  public static boolean isReservedTable(String name) {
    return name.startsWith("ingest_") || name.endsWith("_invalid") || name.endsWith("_raw");
  }

  /** Whether a table or column can have this name as it stands. */
  public static boolean isValid(String name) {
    return !name.isEmpty()
        && name.length() <= MAX_NAME
        && Ascii.isLowerCase(name.charAt(0))
        && name.chars().allMatch(c -> c == '_' || isPlain(c));
  }

  /** What two spellings of a header share: no case, accents, spacing or punctuation. */
  public static String key(String header) {
    return CharMatcher.is(' ').removeFrom(words(header));
  }

  /**
   * What two spellings of a column's name share: {@code net_amount} and {@code netamount}, but not
   * {@code age_1_5} and {@code age_15}.
   */
  public static String columnKey(String column) {
    return COLUMN_KEYS.apply(column);
  }

  /** Each column under the name that a table has for it already, if only the spacing differs. */
  public static List<String> asSpeltIn(List<String> columns, Set<String> table) {
    if (table.isEmpty() || table.containsAll(columns)) {
      return columns;
    }
    Set<String> own = Set.copyOf(columns);
    Map<String, String> free = new HashMap<>();
    table.stream()
        .filter(name -> !own.contains(name))
        .forEach(name -> free.putIfAbsent(columnKey(name), name));
    List<String> spelt = new ArrayList<>();
    for (String column : columns) {
      String known = table.contains(column) ? null : free.remove(columnKey(column));
      spelt.add(known == null ? column : known);
    }
    return spelt;
  }

  /** A header as a Glue comment: one line of at most 255 bytes of UTF-8. */
  public static String doc(String header) {
    CharMatcher unfit =
        CharMatcher.whitespace()
            .or(CharMatcher.javaIsoControl())
            .or(CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE))
            .or(CharMatcher.inRange('\uFFFE', '\uFFFF'));
    String line = unfit.trimAndCollapseFrom(header, ' ');
    if (Utf8.encodedLength(line) <= MAX_DOC) {
      return line;
    }
    // An encoder stops before the character that does not fit.
    CharBuffer rest = CharBuffer.wrap(line);
    UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(MAX_DOC - "...".length()), true);
    return line.substring(0, rest.position()) + "...";
  }

  /**
   * The words of a text, in lower case, without the accents of Latin letters and with one space
   * between them. {@code %} and {@code #} are words, and so is a sign that stands alone.
   */
  public static String words(String text) {
    return WORDS.apply(text);
  }

  private static String findWords(String text) {
    boolean onlySigns = text.codePoints().noneMatch(Character::isLetterOrDigit);
    String lower =
        Normalizer.normalize(onlySigns ? withSignsSpelt(text) : text, Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT);
    StringBuilder words = new StringBuilder(lower.length());
    lower.codePoints().forEach(c -> append(words, c));
    return CharMatcher.is(' ').trimAndCollapseFrom(words, ' ');
  }

  private static String withSignsSpelt(String text) {
    String spelt = text;
    for (Map.Entry<String, String> sign : SIGNS.entrySet()) {
      spelt = spelt.replace(sign.getKey(), " " + sign.getValue() + " ");
    }
    return spelt;
  }

  private static void append(StringBuilder words, int c) {
    int special = isPlain(c) ? -1 : SPECIAL_LETTERS.indexOf(c);
    if (special >= 0) {
      words.append(SPELLINGS.get(special));
    } else if (isMark(c)) {
      // In other scripts a mark is a vowel or a voicing, and so part of the word.
      if (!words.isEmpty() && words.charAt(words.length() - 1) > Ascii.MAX) {
        words.appendCodePoint(c);
      }
    } else if (Character.isLetterOrDigit(c)) {
      words.appendCodePoint(c);
    } else if (Character.getType(c) != Character.FORMAT) {
      words.append(' ');
    }
  }

  /** A hash of all the words stands for whatever is lost, so that names stay distinct. */
  private static String fit(String words, String fallback, String prefix) {
    StringBuilder kept = new StringBuilder(words.length());
    words.chars().forEach(c -> kept.append(isPlain(c) ? (char) c : '_'));
    String name = CharMatcher.is('_').trimAndCollapseFrom(kept, '_');
    if (name.isEmpty()) {
      name = fallback;
    } else if (!Ascii.isLowerCase(name.charAt(0))) {
      name = prefix + name;
    }
    if (name.length() <= MAX_NAME - 10 && CharMatcher.ascii().matchesAllOf(words)) {
      return name;
    }
    String hash = Hashing.murmur3_32_fixed().hashString(words.replace(" ", ""), UTF_8).toString();
    return Ascii.truncate(name, MAX_NAME - 20, "") + "_" + hash;
  }

  private static boolean isPlain(int c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
  }

  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }
}
