package io.sheetberg.values;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;

/** Short words in groups, looked up in any case and without making an object. */
final class Vocabulary {
  static final int ABSENT = -1;

  private static final String ACCENTED = "äáàãéèêíóôúûüçčł";
  private static final String UNACCENTED = "aaaaeeeioouuuccl";
  private static final int MAX_LETTERS = 12;
  private static final int LETTER_BITS = 5;

  private final long[] codes;
  private final int[] groups;

  /** For each first letter, a bit for each second letter that follows it in some word. */
  private final int[] starts = new int[1 << LETTER_BITS];

  /** Each group is its words with spaces between them. */
  Vocabulary(List<String> groups) {
    int slots = Integer.highestOneBit(String.join(" ", groups).length()) * 2;
    this.codes = new long[slots];
    this.groups = new int[slots];
    Arrays.fill(this.groups, ABSENT);
    for (int group = 0; group < groups.size(); group++) {
      for (String word : Splitter.on(' ').split(groups.get(group))) {
        long code = code(word, 0, word.length());
        int slot = slot(code);
        this.codes[slot] = code;
        this.groups[slot] = group;
        starts[letter(word.charAt(0))] |= word.length() > 1 ? 1 << letter(word.charAt(1)) : -1;
      }
    }
  }

  /** The group of the word from {@code start} to {@code end}, or {@link #ABSENT}. */
  int group(String text, int start, int end) {
    return groups[slot(code(text, start, end))];
  }

  /** False if no word starts so, which is all that most texts cost. */
  boolean mayStart(char first, char second) {
    return (starts[letter(first)] >>> letter(second) & 1) != 0;
  }

  private static int letter(char c) {
    return unaccented(c) & ((1 << LETTER_BITS) - 1);
  }

  private int slot(long code) {
    int mask = codes.length - 1;
    int slot = (int) ((code * 0x9E3779B97F4A7C15L) >>> 40) & mask;
    while (codes[slot] != code && codes[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** The letters packed into one number; 0 for what cannot be a word. */
  private static long code(String text, int start, int end) {
    if (end - start > MAX_LETTERS) {
      return 0;
    }
    long code = 0;
    for (int at = start; at < end; at++) {
      int letter = unaccented(text.charAt(at));
      if (letter < 'a' || letter > 'z') {
        return 0;
      }
      code = code << LETTER_BITS | (letter - 'a' + 1);
    }
    return code;
  }

  private static int unaccented(char c) {
    if (c < 0x80) {
      return c | 0x20;
    }
    int accented = ACCENTED.indexOf(Character.toLowerCase(c));
    return accented < 0 ? c : UNACCENTED.charAt(accented);
  }
}
