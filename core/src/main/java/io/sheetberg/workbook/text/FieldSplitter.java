package io.sheetberg.workbook.text;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.text.TextLine.Quoting;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits a record that RFC 4180 does not describe: one with spaces around its quotes, with
 * backslash escapes, or with quotes that are not doubled.
 *
 * @param hasBackslashes whether a backslash escapes the quote, the separator or itself
 */
record FieldSplitter(char separator, char quote, boolean hasBackslashes) {
  /** A record's fields; {@code quoted} as in {@link TextLine}. */
  record SplitRecord(List<String> fields, long quoted, Quoting quoting) {}

  FieldSplitter withBackslashes(boolean areEscapes) {
    return new FieldSplitter(separator, quote, areEscapes);
  }

  SplitRecord split(String text) {
    List<String> fields = new ArrayList<>();
    long quoted = 0;
    Quoting quoting = Quoting.REGULAR;
    for (int start = 0; start <= text.length(); ) {
      Limits.COLUMNS.check(fields.size());
      int open = skipSpaces(text, start);
      boolean opens = open < text.length() && text.charAt(open) == quote;
      // After one quote that is never closed, a search for each further one would find no end
      // either.
      int end = opens && quoting != Quoting.UNCLOSED ? quotedEnd(text, open) : -1;
      if (end < 0) {
        quoting = opens ? Quoting.UNCLOSED : quoting;
        end = plainEnd(text, start);
        fields.add(unescape(text.substring(start, end), false));
      } else {
        String field = text.substring(open, end).stripTrailing();
        boolean isEnclosed = field.charAt(field.length() - 1) == quote;
        String inner = field.substring(1, field.length() - 1);
        quoting = isEnclosed && isEscaped(inner) ? quoting : Quoting.STRAY;
        quoted |= isEnclosed && fields.size() < Long.SIZE ? 1L << fields.size() : 0;
        fields.add(isEnclosed ? unescape(inner, true) : text.substring(start, end));
      }
      start = end + 1;
    }
    return new SplitRecord(fields, quoted, quoting);
  }

  private int skipSpaces(String text, int start) {
    int at = start;
    while (at < text.length() && isPadding(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private boolean isPadding(char c) {
    return (c == ' ' || c == '\t') && c != separator;
  }

  private int plainEnd(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != separator) {
      at += isEscape(text, at) ? 2 : 1;
    }
    return at;
  }

  /** Where a field that starts with a quote ends, or -1 if the quote is still open at the end. */
  private int quotedEnd(String text, int start) {
    boolean isOpen = true;
    int quotesInRow = 0;
    for (int at = start + 1; at <= text.length(); at++) {
      char next = at < text.length() ? text.charAt(at) : separator;
      // A lone quote before a separator closes the field, however many stray ones came before.
      if (next == separator && (!isOpen || quotesInRow % 2 == 1)) {
        return at;
      }
      isOpen ^= next == quote;
      quotesInRow = next == quote ? quotesInRow + 1 : 0;
      at += isEscape(text, at) ? 1 : 0;
    }
    return -1;
  }

  /** Whether every quote inside a quoted field is doubled or follows a backslash. */
  private boolean isEscaped(String inner) {
    for (int at = 0; at < inner.length(); at++) {
      if (isEscape(inner, at) || isDoubledQuote(inner, at)) {
        at++;
      } else if (inner.charAt(at) == quote) {
        return false;
      }
    }
    return true;
  }

  private String unescape(String field, boolean isQuoted) {
    if (!hasBackslashes && (!isQuoted || field.indexOf(quote) < 0)) {
      return field;
    }
    StringBuilder plain = new StringBuilder(field.length());
    for (int at = 0; at < field.length(); at++) {
      at += isEscape(field, at) || (isQuoted && isDoubledQuote(field, at)) ? 1 : 0;
      plain.append(field.charAt(at));
    }
    return plain.toString();
  }

  private boolean isDoubledQuote(String text, int at) {
    return at + 1 < text.length() && text.charAt(at) == quote && text.charAt(at + 1) == quote;
  }

  /** Any other backslash, as in {@code C:\temp} or {@code \N}, is text. */
  private boolean isEscape(String text, int at) {
    if (!hasBackslashes || at + 1 >= text.length() || text.charAt(at) != '\\') {
      return false;
    }
    char next = text.charAt(at + 1);
    return next == quote || next == separator || next == '\\';
  }
}
