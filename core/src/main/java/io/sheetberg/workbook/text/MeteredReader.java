package io.sheetberg.workbook.text;

import io.sheetberg.workbook.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Bounds the memory of a parser that gathers a whole item, such as a line, before it returns. */
public final class MeteredReader extends FilterReader {

  private final String item;
  private int itemCharacters;

  /** {@code item} is the word for one, in the refusal. */
  public MeteredReader(Reader reader, String item) {
    super(reader);
    this.item = item;
  }

  /** Starts the count again. */
  public void endItem() {
    itemCharacters = 0;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    itemCharacters += count;
    if (itemCharacters > Limits.ITEM_CHARACTERS.maximum()) {
      throw Limits.ITEM_CHARACTERS.exceeded("One " + item);
    }
    return count;
  }
}
