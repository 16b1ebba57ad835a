package io.sheetberg.parquet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the distinct texts of a column in a row group. It looks them up as strings: a workbook's
 * repeated texts are one object, which knows its hash, so each is encoded and compared only once.
 */
final class Dictionary {
  /** A string, and its places in the map and the list. */
  private static final int ENTRY_BYTES = 100;

  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final PlainTexts encoded = new PlainTexts();

  int id(String text) {
    Integer id = ids.get(text);
    if (id != null) {
      return id;
    }
    ids.put(text, texts.size());
    texts.add(text);
    encoded.add(text);
    return texts.size() - 1;
  }

  String text(int id) {
    return texts.get(id);
  }

  int size() {
    return texts.size();
  }

  PlainTexts encoded() {
    return encoded;
  }

  long heldBytes() {
    return 2L * encoded.size() + (long) size() * ENTRY_BYTES;
  }
}
