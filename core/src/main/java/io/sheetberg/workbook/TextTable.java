package io.sheetberg.workbook;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct texts from 0, so that work is done once for each of a column's texts and not for
 * each cell. It is asked for every text cell, where a {@code HashMap} takes three times as long.
 */
public final class TextTable {
  public static final int ABSENT = -1;

  /** A string's header and its array's, and its places here. */
  private static final int ENTRY_BYTES = 64;

  /** Bounds the time for texts with equal hashes, of which the later ones are then not found. */
  private static final int MOST_PROBES = 32;

  private static final int ID_BITS = 22;
  private static final int ID_MASK = (1 << ID_BITS) - 1;

  /** Open addressing. A slot has some bits of a text's hash above its number plus one, or is 0. */
  private int[] slots = new int[16];

  private String[] texts = new String[8];
  private int size;
  private long heldBytes;

  /** The text's number, or {@link #ABSENT}. */
  public int find(String text) {
    int hash = spread(text);
    int[] slots = this.slots;
    int first = home(hash);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int slot = slots[(first + probe) & (slots.length - 1)];
      if (slot == 0) {
        break;
      }
      if ((slot & ~ID_MASK) == hash << ID_BITS && text.equals(texts[(slot & ID_MASK) - 1])) {
        return (slot & ID_MASK) - 1;
      }
    }
    return ABSENT;
  }

  /**
   * The numbers of most of some texts, and {@link #ABSENT} for any that only {@link #find} can
   * tell. In a large table a look-up waits for memory at each step. Here the waits of many texts
   * overlap.
   */
  public int[] findMost(@Nullable String[] wanted, int count) {
    int[] ids = new int[count];
    for (int at = 0; at < count; at++) {
      String text = wanted[at];
      ids[at] = text == null ? 0 : home(spread(text));
    }
    for (int at = 0; at < count; at++) {
      ids[at] = (slots[ids[at]] & ID_MASK) - 1;
    }
    // This step only fetches the characters.
    for (int at = 0; at < count; at++) {
      ids[at] = ids[at] == ABSENT || texts[ids[at]].isEmpty() ? ABSENT : ids[at];
    }
    for (int at = 0; at < count; at++) {
      ids[at] = ids[at] != ABSENT && texts[ids[at]].equals(wanted[at]) ? ids[at] : ABSENT;
    }
    return ids;
  }

  /** Gives the next number to a text that was not found. */
  public int add(String text) {
    if (size == texts.length) {
      texts = Arrays.copyOf(texts, size * 2);
      slots = new int[size * 4];
      for (int id = 0; id < size; id++) {
        place(id);
      }
    }
    texts[size] = text;
    heldBytes += ENTRY_BYTES + text.length();
    place(size);
    return size++;
  }

  public String text(int id) {
    return texts[id];
  }

  public int size() {
    return size;
  }

  public long heldBytes() {
    return heldBytes;
  }

  private void place(int id) {
    int hash = spread(texts[id]);
    for (int probe = 0; probe < MOST_PROBES && id < ID_MASK; probe++) {
      int at = (home(hash) + probe) & (slots.length - 1);
      if (slots[at] == 0) {
        slots[at] = hash << ID_BITS | (id + 1);
        return;
      }
    }
  }

  private int home(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
  }

  /** Texts that differ in their last digit have neighbouring hashes, which would crowd. */
  private static int spread(String text) {
    return text.hashCode() * 0x9E3779B9;
  }
}
