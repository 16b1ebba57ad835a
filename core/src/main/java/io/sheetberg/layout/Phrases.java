package io.sheetberg.layout;

import java.util.regex.Pattern;

/** The stock phrases of the text around tables. */
enum Phrases {
  /** The start of a footnote, a source or a page's footer. */
  NOTE(
      "^(?:(?:foot)?notes?\\b\\s*(?:\\d*\\s*[:.\\-–]|$)|(?:data )?sources?\\s*(?:[:\\-–]|$)|n\\.?b[.:]"
          + "|(?:quelle|fuente|fonte|bron|källa|anmerkung|hinweis|remarque|nota)[sn]?\\s*:"
          + "|[*†‡©¹²³]|copyright\\b|crown copyright|\\(\\w{1,2}\\)\\s+\\S+ \\S+ \\S|\\[\\w+( \\d+)?]"
          + "|\\d{1,2}/ |page \\d+|end of (?:report|table|work|file|data|sheet)|https?://\\S+ "
          + "|(?:data )?(?:extracted|downloaded|prepared|printed|generated|produced|exported|run|last updated)(?: by| on| at|:)"
          + "|\\(?\\d+ (?:rows?|records?)\\b|(?:row|record) count|number of (?:rows|records)"
          + "|(?:back|return) to (?:contents|index|top))"),
  /** A caption that numbers its table. */
  TABLE_NUMBER(
      "^(?:data for )?(?:table|tab|tabelle|tableau|tabla|tabella|tabel|cuadro|figure|fig|chart"
          + "|annex|appendix|exhibit)[\\s._]*(?:\\p{L}{0,4}\\d|[A-Z]\\b)"),
  CONTINUED("\\bcont(?:inued|'?d|\\.)"),
  /** What a table's figures are counted in. */
  UNITS(
      "[£$€%]|\\b000s?\\b|\\b(?:thousands?|millions?|billions?|per ?cent\\w*|numbers?|units?"
          + "|dollars|tonnes|rates?)\\b"),
  /** A closing colon, perhaps before the mark of a footnote. */
  COLON(":\\W{0,3}\\d{0,2}\\W?$"),
  /** Starts with a capital and has no digit, unlike most codes. */
  LABEL("^(?-i:\\p{Lu})\\D*$"),
  /** Three words or more, which is long for a label over other labels. */
  SEVERAL_WORDS("^\\p{L}\\S*\\s+\\S+\\s+\\S"),
  /** A quarter or a half of a year. */
  QUARTER("^(?:\\d{2,4}\\W?)?(?:q|qtr|quarter|h)\\W?[1-4]\\b"),
  /** A balance brought or carried forward. */
  FORWARD("\\b[bc]/(?:[fd]|fwd)\\b"),
  /** The corner of a header whose labels are years. */
  PERIODS("\\b(?:years?|periods?|fy|jahr|année|año|anno|jaar)\\b"),
  YEAR("\\d{4}"),
  /** What Excel writes in the corner of a pivot table. */
  PIVOT_CORNER(
      "^(?:row labels|zeilenbeschriftungen|étiquettes de lignes|etiquetas de fila|etichette di riga|rijlabels)$"),
  /** Punctuation, dashes and currency signs alone. */
  SIGNS("^[\\p{Punct}\\p{Pd}\\p{Sc}\\s]+$"),
  EMAIL("^[^\\s@]+@[^\\s@.]+\\.\\S+$"),
  /** A unit that also spells a number. */
  THOUSANDS("^(?:\\(1[,. ]?000\\)|\\(?000\\)?)$"),
  /** The mark that starts a footnote, which is telling only below a table. */
  FOOTNOTE("^(?:\\(?\\d{1,2}[.)]?\\s*\\p{L}.* .* |\\S{1,3} ?[:=] \\S)|\\s.*\\s.*\\p{L}{3}\\.$"),
  /** The header of a column whose figures do not add up. */
  RATIO(
      "%|\\b(?:per|percent\\w*|pct|rate|ratio|share|average|avg|mean|median|index|rank|price|ci"
          + "|bound|limit|error|margin|moe|year|id|code|balance|cumulative|unique|distinct|max|min|maximum|minimum)\\b"),
  /** The name or title of a sheet that leads to others. */
  CONTENTS(
      "^\\W*(?:(?:table of |workbook |list of )?(?:contents?|tables)|toc|index|cover(?:.?(?:sheet"
          + "|page))?|title(?:.?(?:sheet|page))?|front.?(?:sheet|page|cover)|inhalt\\w*|sommaire"
          + "|[ií]ndice|inhoud|deckblatt)\\W*$"),
  /** The header of a column of numbers in a list of contents. */
  REFERENCE("\\b(?:page|tab|table|sheet|version|obs|month|series)\\b"),
  /** The first two headers of a list of contents, with a bar between them. */
  CONTENTS_HEADER(
      "^(?:table|tab|(?:work)?sheet|figure)s?(?: name| number| no\\.?)?\\|(?:\\w+ )?(?:title|description|contents?)$"),
  /** The name of a sheet that explains others. */
  EXPLANATION(
      "(?:^|[^\\p{L}])(?<!credit.|debit.|delivery.)(?:(?:foot)?notes?|read.?me|about|info"
          + "|introduction|intro|instructions?|guidance|definitions?|glossary|meta.?data"
          + "|methodology|[ei]nquiries|disclaimer|copyright|legend|erläuterungen|toelichting)\\W*$"
          + "|^(?:notes|about|guidance|definitions)[^\\p{L}]|^information$");

  private final Pattern pattern;

  Phrases(String regex) {
    pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  /** Whether a text is a sentence or a setting, rather than a name. */
  static boolean isProse(String text) {
    return text.length() > 80
        || text.contains(": ")
        || (text.endsWith(".") && text.chars().filter(character -> character == ' ').count() > 3);
  }

  static boolean isUnit(String text) {
    return text.startsWith("(") || UNITS.isIn(text);
  }

  boolean isIn(String text) {
    return pattern.matcher(text).find();
  }
}
