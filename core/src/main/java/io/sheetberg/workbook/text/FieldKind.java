package io.sheetberg.workbook.text;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** A rough look at a field: enough to see that it stands in the wrong column, and no parser. */
enum FieldKind {
  /** Also a dash or another mark for no value. */
  EMPTY,
  INTEGER,
  /** Any other number. As a column's kind, it takes integers too. */
  DECIMAL,
  DATE,
  TEXT,
  /** Only a column's kind: its fields are of several. */
  MIXED;

  private static final int LONGEST_VALUE = 40;
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(?:\\d{1,4}([-/.])(?:\\d\\d?|\\p{L}{3})\\1\\d{1,4}(?![\\d.,])|\\d\\d?:\\d\\d).*");
  private static final Pattern NUMBER =
      Pattern.compile("[-+(\\p{Sc} ]*+[\\d.,' \\u00a0]++(?:[eE][-+]?\\d++)?[-)%\\p{Sc} ]*+");
  private static final Pattern NO_VALUE = Pattern.compile("(?i)[-–—.?*]*|#?n/?a|null|nan");

  static FieldKind of(String field) {
    String text = field.strip();
    if (text.length() > LONGEST_VALUE) {
      return TEXT;
    }
    if (DIGIT.matchesNoneOf(text)) {
      return NO_VALUE.matcher(text).matches() ? EMPTY : TEXT;
    }
    if (WHOLE.matcher(text).matches()) {
      return INTEGER;
    }
    if (MOMENT.matcher(text).matches()) {
      return DATE;
    }
    return NUMBER.matcher(text).matches() ? DECIMAL : TEXT;
  }

  boolean isNumber() {
    return this == INTEGER || this == DECIMAL;
  }

  /** Whether it is a number or a date. */
  boolean isTyped() {
    return isNumber() || this == DATE;
  }

  /** Whether a column of this kind takes a field. */
  boolean takes(FieldKind field) {
    return field == EMPTY
        || this == MIXED
        || this == field
        || (this == DECIMAL && field == INTEGER);
  }
}
