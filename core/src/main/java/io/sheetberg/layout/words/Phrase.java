package io.sheetberg.layout.words;

import io.sheetberg.values.Memo;

/** The stock phrases of tables and the text around them. {@code lexicon.txt} explains each. */
public enum Phrase {
  NOTE,
  FOOTNOTE,
  TRAILER,
  HEADER_TYPE,
  FILE_HEADER,
  TABLE_NUMBER,
  CONTINUED,
  UNITS,
  UNIT_IN_BRACKETS,
  THOUSANDS,
  COLON,
  LABEL,
  CAPITALS,
  PROSE,
  SEVERAL_WORDS,
  SIGNS,
  PUNCTUATED,
  ADDRESS,
  YEAR,
  DIGIT,
  COUNT,
  QUARTER,
  PERIODS,
  PIVOT_CORNER,
  RATIO,
  DIFFERENCE,
  PROFIT,
  COST,
  OUTER_BALANCE,
  CHARGE,
  FIELD_NAME,
  MEASURE,
  CONTENTS,
  REFERENCE,
  CONTENTS_HEADER,
  EXPLANATION;

  @SuppressWarnings("ImmutableEnumChecker") // It only remembers.
  private final Memo<Boolean> search = new Memo<>(Lexicon.pattern(name()).asPredicate()::test);

  public boolean isIn(String text) {
    return search.apply(text);
  }
}
