package io.sheetberg.values;

/** The digits of other scripts: full-width, Arabic, Devanagari, Thai and so on. */
final class OtherDigits {
  private OtherDigits() {}

  static boolean areIn(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (isOne(text.charAt(at))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Turns them and their punctuation into ASCII. NFKC normalisation is unsafe here: it turns 10²
   * into 102.
   */
  static String narrowed(String text) {
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; at++) {
      if (chars[at] >= '！' && chars[at] <= '～') {
        chars[at] = (char) (chars[at] - '！' + '!');
      } else if (isOne(chars[at])) {
        chars[at] = Character.forDigit(Character.digit(chars[at], 10), 10);
      } else if (chars[at] == '٫') {
        chars[at] = '.';
      } else if (chars[at] == '٬') {
        chars[at] = ',';
      }
    }
    return new String(chars);
  }

  static boolean isOne(char c) {
    return c >= '٠' && Character.isDigit(c);
  }
}
