package io.sheetberg.workbook.xlsx;

/**
 * The usual spelling of an element that holds just one text, as in {@code <c><v>…</v></c>}, in the
 * words that the scanner compares. The two end tags take eight to sixteen bytes.
 */
record OnlyChild(long parent, long start, long endHead, long endTail, int endLength) {
  static final int START_LENGTH = "<v>".length();

  static OnlyChild of(String parent, char child) {
    String end = "</" + child + "></" + parent + ">";
    return new OnlyChild(
        XmlScanner.name(parent),
        ByteWords.of("<" + child + ">"),
        ByteWords.of(end),
        ByteWords.of(end.substring(end.length() - Long.BYTES)),
        end.length());
  }

  boolean startsAt(byte[] bytes, int at) {
    return (ByteWords.load(bytes, at) & ((1 << (Byte.SIZE * START_LENGTH)) - 1)) == start;
  }

  boolean endsAt(byte[] bytes, int at) {
    return ByteWords.load(bytes, at) == endHead
        && ByteWords.load(bytes, at + endLength - Long.BYTES) == endTail;
  }
}
