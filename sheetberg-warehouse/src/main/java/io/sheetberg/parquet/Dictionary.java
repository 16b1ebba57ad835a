package io.sheetberg.parquet;

import io.sheetberg.workbook.TextTable;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct texts of a column in a row group. It looks them up as strings: a column's
 * repeated texts are one object, which knows its hash, so each is encoded and compared only once.
 */
final class Dictionary {
  private final TextTable texts = new TextTable();
  private final PlainTexts encoded = new PlainTexts();

  int id(String text) {
    int id = texts.find(text);
    if (id != TextTable.ABSENT) {
      return id;
    }
    encoded.add(text);
    return texts.add(text);
  }

  /** See {@link TextTable#findMost}. */
  int[] knownIds(@Nullable String[] wanted, int count) {
    return texts.findMost(wanted, count);
  }

  String text(int id) {
    return texts.text(id);
  }

  int size() {
    return texts.size();
  }

  PlainTexts encoded() {
    return encoded;
  }

  long heldBytes() {
    return encoded.size() + texts.heldBytes();
  }
}
