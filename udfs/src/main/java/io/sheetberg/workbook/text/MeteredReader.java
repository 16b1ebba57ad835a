package io.sheetberg.workbook.text;

import io.sheetberg.workbook.UnreadableFileException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;

/** Bounds the memory of a parser that gathers a whole item, such as a line, before it returns. */
public final class MeteredReader extends FilterReader {
  private static final int ITEM_CHARACTERS = 8_000_000;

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
    if (itemCharacters > ITEM_CHARACTERS) {
      throw new UnreadableFileException(
          String.format(
              Locale.ROOT,
              "The file is over the limit of %,d characters in one %s. Shorten or split it.",
              ITEM_CHARACTERS,
              item));
    }
    return count;
  }
}
