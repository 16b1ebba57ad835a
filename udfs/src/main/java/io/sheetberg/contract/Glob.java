package io.sheetberg.contract;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Pattern;
import io.sheetberg.values.Names;
import java.text.Normalizer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A name with wildcards, for a path, a sheet or a header. It matches in linear time. */
public final class Glob {
  private final String text;
  private final UnaryOperator<String> normalize;
  private final Pattern pattern;

  private Glob(String text, UnaryOperator<String> normalize, String regex) {
    this.text = text;
    this.normalize = normalize;
    this.pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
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

  /** A header, whatever its case, spacing and punctuation. */
  static Glob header(String text) {
    return starred(text, Names::key);
  }

  public boolean matches(String name) {
    return pattern.matches(normalize.apply(name));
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
            .map(part -> Pattern.quote(normalize.apply(part)))
            .collect(Collectors.joining(".*")));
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
            default -> Pattern.quote(token);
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
