package io.sheetberg.values;

import io.sheetberg.workbook.CellText;

/** A reusable place in a text, with the steps that the number and date readers share. */
final class TextCursor {
  /** What {@link #peek} gives after the last character. */
  static final char END = '\uFFFF';

  String text = "";
  int at;

  void start(String text, int at) {
    this.text = text;
    this.at = at;
  }

  boolean atEnd() {
    return at >= text.length();
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : END;
  }

  boolean take(char c) {
    boolean found = peek() == c;
    if (found) {
      at++;
    }
    return found;
  }

  /** Steps over the word that starts here, if the vocabulary has it, and gives its group. */
  int take(Vocabulary vocabulary) {
    if (!isLetter(peek()) || !vocabulary.mayStart(peek(), peek(1))) {
      return Vocabulary.ABSENT;
    }
    int end = wordEnd();
    int group = vocabulary.group(text, at, end);
    if (group != Vocabulary.ABSENT) {
      at = end;
    }
    return group;
  }

  int wordEnd() {
    int length = 0;
    while (isLetter(peek(length))) {
      length++;
    }
    return at + length;
  }

  /** The character after the word that starts here. */
  char afterWord() {
    return peek(wordEnd() - at);
  }

  int digitsAhead() {
    int length = 0;
    while (isDigit(peek(length))) {
      length++;
    }
    return length;
  }

  /** Steps over digits that are known to be there. */
  int takeDigits(int count) {
    int value = 0;
    for (int end = at + count; at < end; at++) {
      value = value * 10 + text.charAt(at) - '0';
    }
    return value;
  }

  void skipSpaces() {
    while (CellText.isSpace(peek())) {
      at++;
    }
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(char c) {
    return c < 0x80 ? (c | 0x20) >= 'a' && (c | 0x20) <= 'z' : c != END && Character.isLetter(c);
  }

  static boolean isMinus(char c) {
    return c == '-' || c == '\u2212' || (c >= '\u2010' && c <= '\u2014');
  }
}
