package io.sheetberg.contract;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.sheetberg.values.Captions;
import io.sheetberg.values.DateText;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.text.Normalizer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A name with wildcards, for a path, a sheet or a header. It matches in linear time. */
public final class Glob {
  private static final Pattern YEAR = Pattern.compile("\\{year([-+]\\d)?}");
  private static final Pattern NUMBER = Pattern.compile("(?<!\\d)(?:\\d\\d){1,2}(?!\\d)");

  private static final Pattern FOOTNOTE = Pattern.compile("(?<=\\p{L}{3})\\d\\b");

  private final String text;
  private final UnaryOperator<String> normalize;
  private final com.google.re2j.Pattern pattern;

  private Glob(String text, UnaryOperator<String> normalize, String regex) {
    this.text = text;
    this.normalize = normalize;
    this.pattern = com.google.re2j.Pattern.compile("(?is)" + regex);
  }

  /**
   * A path: {@code *} and {@code ?} stay within a folder, {@code **} crosses folders and braces
   * hold alternatives.
   *
   * @throws IllegalArgumentException if the braces do not pair
   */
  public static Glob path(String text) {
    return new Glob(text, Glob::composed, pathRegex(composed(text)));
  }

  /** A sheet's name, whatever its case and spacing. */
  static Glob sheet(String text) {
    return starred(text, name -> CharMatcher.whitespace().removeFrom(composed(name)));
  }

  /** A table's caption, whatever its case, spacing, punctuation, numbering and period. */
  static Glob caption(String text) {
    return starred(
        text, caption -> FOOTNOTE.matcher(Captions.words(caption)).replaceAll("").replace(" ", ""));
  }

  /** A header, whatever its case, spacing and punctuation. */
  static Glob header(String text) {
    return starred(text, Names::key);
  }

  public boolean matches(String name) {
    return pattern.matches(normalize.apply(name));
  }

  /** As an alias, in which {@code {year}} is the year that the sheet's period ends in. */
  boolean matchesHeader(String header, @Nullable Period period) {
    if (!hasYear()) {
      return matches(header);
    }
    if (period == null || !NUMBER.matcher(header).find()) {
      return false;
    }
    int year = period.end().getYear();
    String filled =
        YEAR.matcher(text)
            .replaceAll(
                m -> " " + (year + (m.group(1) == null ? 0 : Integer.parseInt(m.group(1)))) + " ");
    return header(withFullYears(filled, year)).matches(withFullYears(header, year));
  }

  /** Whether, as an alias, it depends on the sheet's period. */
  public boolean hasYear() {
    return text.contains("{year") && YEAR.matcher(text).find();
  }

  /** Whether it has no star. */
  public boolean isPlain() {
    return text.indexOf('*') < 0;
  }

  /** The glob as written. */
  @Override
  public String toString() {
    return text;
  }

  private static Glob starred(String text, UnaryOperator<String> normalize) {
    return new Glob(
        text,
        normalize,
        Splitter.on('*')
            .splitToStream(text)
            .map(part -> com.google.re2j.Pattern.quote(normalize.apply(part)))
            .collect(Collectors.joining(".*")));
  }

  /** Puts letters around each year, so that next to a star the "20" in 2019 cannot match 2020. */
  private static String withFullYears(String text, int near) {
    return NUMBER
        .matcher(text)
        .replaceAll(
            m -> {
              int number = Integer.parseInt(m.group());
              return "y"
                  + (m.group().length() == 2 ? DateText.nearestYear(number, near) : number)
                  + "y";
            });
  }

  // macOS writes the accents of a file name as separate characters.
  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private static String pathRegex(String glob) {
    StringBuilder regex = new StringBuilder();
    int depth = 0;
    int at = 0;
    while (at < glob.length() && depth >= 0) {
      String token = tokenAt(glob, at);
      at += token.length();
      depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
      regex.append(
          switch (token) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{" -> "(?:";
            case "}" -> ")";
            case "," -> depth > 0 ? "|" : ",";
            default -> com.google.re2j.Pattern.quote(token);
          });
    }
    if (depth != 0) {
      throw new IllegalArgumentException("its braces do not pair");
    }
    return regex.toString();
  }

  private static String tokenAt(String glob, int at) {
    if (glob.startsWith("**", at)) {
      return glob.startsWith("**/", at) ? "**/" : "**";
    }
    return Character.toString(glob.codePointAt(at));
  }
}
