package io.sheetberg.workbook.text;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks that a file which is not Unicode reads as Windows-1252. Nearly any bytes decode in it, but
 * those of another code page give words that no Western language spells: {@code Äàòà} for Дата, or
 * {@code £ódŸ} for Łódź. No detector that was tried tells code pages apart on a small file, so this
 * does not try to: it only finds the doubt.
 */
final class WesternText {
  static final Charset CHARSET = Charset.forName("windows-1252");

  private static final int WORDS_COMPARED = 500;
  private static final int LONGEST_WORD = 60;

  /** One odd word in this many is a stray, and more are another code page. */
  private static final int STRAY_SHARE = 8;

  /** The accented letters of each language. A word keeps to one of them. */
  private static final List<CharMatcher> ALPHABETS =
      Stream.of(
              "äöüßé", // German
              "àâæçéèêëîïôœùûüÿ", // French
              "áéíóúüñïçàèò", // Spanish and Catalan
              "áàâãçéêíóôõúü", // Portuguese
              "àèéìíòóù", // Italian
              "åäöéšž", // Swedish and Finnish
              "åæøéèêóòô", // Danish and Norwegian
              "áðéíóúýþæö", // Icelandic
              "áéíóúèëïöü", // Dutch and Irish
              "õäöüšž", // Estonian
              "šžáéíóúý") // Czech and Croatian names that need no other letter
          .map(CharMatcher::anyOf)
          .toList();

  private static final CharMatcher ICELANDIC = CharMatcher.anyOf("ðþýÐÞÝ");
  private static final CharMatcher ICELANDIC_VOWELS = CharMatcher.anyOf("áéíóúæÁÉÍÓÚÆ");

  /** Spellings that no such language has, though their letters are its own. */
  private static final Pattern UNSPELT =
      Pattern.compile(
          String.join(
              "|",
              "^[ðß]|[^\\p{ASCII}]{4}|^[^\\p{ASCII}]{3}$", // other scripts
              "ì.|(?<!o)ù.|[ptv]øí|è[aeiouy]|^è(?!res?$|mes?$)[a-z]{2}|[aeiou]è[kn]|èt?in", // Czech
              // ě, ů,
              // ř, č
              "[aeiou]æ|[ijcl]ê$(?<!ocê)|ñ[cs]", // Polish ć, ę, ń
              "ã[^oeis]|(?<!irm|maç|nh|lh|alem|an|[lf])ã$", // Romanian ă
              "õ$|[^aeiouçhjklmnprstv]õ(?!e)", // Hungarian ő
              "[b-df-hj-np-tv-z](?:[ëï]|š[b-df-hj-np-tv-z])", // Lithuanian ė, Latvian ļ, the Mac's
              // ö
              "ç[b-df-hj-np-tv-z]|â(?![bcfglmnpqt])|î[^clmnt]|û[^clmnrt]", // Latvian ē, ā, ī, ū
              "[âîû].*(?:[âî]|ij|k)|k.*[âîû]", // those beside letters that French seldom has
              "(?:i|[aeiou]j)ø$|ê[gjkwz]")); // Lithuanian ų, Polish ę

  /** Punctuation and signs that may touch a word. They are trimmed before it is compared. */
  private static final CharMatcher BESIDE_WORDS =
      CharMatcher.anyOf("«»“”„‘‚‹›¿¡©®™°ºª²³¹§¶†‡•·€£¥¢µ±×");

  /** What else parts words: a no-break space, dashes, apostrophes and an ellipsis. */
  private static final CharMatcher BETWEEN_WORDS = CharMatcher.anyOf("\u00a0–—’´…");

  /** A byte that Windows-1252 lacks, and what it makes of the euro sign of ISO 8859-15. */
  private static final CharMatcher NO_SIGNS = CharMatcher.anyOf("\ufffd¤");

  private static final Pattern SIGN_AS_LETTER =
      Pattern.compile(
          "[£¥€]\\p{Ll}{2}.*|³\\p{L}.*|.*\\p{L}{3}[³¹¿‚‹]|.*\\p{Ll}[ŠŽŒŸ].*|.+[ŠŽŒŸ]\\p{Ll}.*");

  private WesternText() {}

  /** A word that shows the file to be in another code page, if it has too many such. */
  static Optional<String> doubt(Path file) throws IOException {
    Set<String> words = accentedWords(file);
    List<String> odd = new ArrayList<>(words);
    // Turkish and Baltic letters read as Icelandic ones, but leave out Icelandic's common vowels.
    boolean mayBeIcelandic = words.stream().anyMatch(ICELANDIC_VOWELS::matchesAnyOf);
    odd.removeIf(word -> isWestern(word) && (mayBeIcelandic || ICELANDIC.matchesNoneOf(word)));
    return odd.size() * STRAY_SHARE > words.size() ? Optional.of(odd.get(0)) : Optional.empty();
  }

  private static Set<String> accentedWords(Path file) throws IOException {
    Set<String> words = new LinkedHashSet<>();
    StringBuilder word = new StringBuilder();
    boolean isAccented = false;
    char[] buffer = new char[8192];
    try (Reader text = new InputStreamReader(Files.newInputStream(file), CHARSET)) {
      for (int count = text.read(buffer);
          count >= 0 && words.size() < WORDS_COMPARED;
          count = text.read(buffer)) {
        for (int at = 0; at < count; at++) {
          char c = buffer[at];
          if (c < 0x80 ? Character.isLetter(c) : !BETWEEN_WORDS.matches(c)) {
            isAccented |= c >= 0x80;
            word.append(buffer, at, word.length() < LONGEST_WORD ? 1 : 0);
          } else {
            if (isAccented) {
              words.add(word.toString());
            }
            isAccented = false;
            word.setLength(0);
          }
        }
      }
    }
    if (isAccented) {
      words.add(word.toString());
    }
    return words;
  }

  private static boolean isWestern(String found) {
    String word = BESIDE_WORDS.trimFrom(found).replaceAll("[·\u00ad]", "").toLowerCase(Locale.ROOT);
    String accented = CharMatcher.ascii().removeFrom(word);
    if (SIGN_AS_LETTER.matcher(found).matches() || found.length() - word.length() > 3) {
      return false;
    }
    boolean isSign = found.length() == 1 && !NO_SIGNS.matches(found.charAt(0));
    return isSign
        || (ALPHABETS.stream().anyMatch(alphabet -> alphabet.matchesAllOf(accented))
            && !UNSPELT.matcher(word).find());
  }
}
