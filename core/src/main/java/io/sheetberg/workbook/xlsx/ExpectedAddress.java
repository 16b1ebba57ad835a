package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.Addresses;
import java.util.stream.IntStream;

/** Spells the address that the next cell most likely has. Comparing is quicker than parsing. */
final class ExpectedAddress {
  /** By column, up to ZZ, as {@link ByteWords}. */
  private static final long[] LETTERS =
      IntStream.rangeClosed(0, 702)
          .mapToLong(column -> column == 0 ? 0 : ByteWords.of(Addresses.letters(column)))
          .toArray();

  private static final int LAST_OF_ONE_LETTER = 26;

  private int row;
  private long digits;
  private int digitCount;

  /** Takes the digits with which a row has spelt its number. */
  void startRow(int number, XmlText spelt) {
    row = spelt.length < Long.BYTES ? number : 0;
    digitCount = spelt.length;
    digits = ByteWords.load(spelt.bytes, 0) & ByteWords.mask(digitCount);
  }

  /** Moves past a cell's first attribute if that only says that the cell is where it should be. */
  void skip(XmlScanner xml, int cellRow, int column) {
    int letters = column <= LAST_OF_ONE_LETTER ? 1 : 2;
    int length = letters + digitCount;
    if (cellRow == row && column < LETTERS.length && length <= Long.BYTES) {
      xml.skipAttribute('r', LETTERS[column] | (digits << (Byte.SIZE * letters)), length);
    }
  }
}
