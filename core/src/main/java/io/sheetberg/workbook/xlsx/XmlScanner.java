package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.zip.ZipPackage;
import java.io.InputStream;

/**
 * A pull parser for the two parts that hold nearly all of a workbook's bytes. It makes no objects:
 * a name is a {@code long} (see {@link #name}), and a value or text lies in the reused {@link
 * #text}. Namespaces are not resolved; an element is known by its local name and its place.
 */
final class XmlScanner extends XmlWindow {
  /** No further element or attribute. */
  static final long END = 0;

  private static final long OTHER_NAME = -1;
  private static final int BITS_PER_LETTER = 7;
  private static final int LONGEST_NAME = 9;
  private static final int NO_STOP = '<';

  /**
   * A space, any one letter, an equals sign and a quote, as nearly all attributes of cells start.
   */
  private static final int SHORT_ATTRIBUTE = (int) ByteWords.of(" \0=\"");

  private static final int SECOND_BYTE = 0xFF00;

  /** The latest attribute value or text. */
  final XmlText text;

  private final long[] openElements = new long[(int) Limits.XML_DEPTH.maximum() + 1];
  private int depth;
  private boolean inTag;

  XmlScanner(InputStream bytes, String part, Repairs repairs) {
    super(bytes, part);
    text = new XmlText(part, repairs);
  }

  /** How the scanner reports an ASCII name of up to nine letters. */
  static long name(String name) {
    long packed = 0;
    for (int at = 0; at < name.length(); at++) {
      packed = packed << BITS_PER_LETTER | name.charAt(at);
    }
    return packed;
  }

  /** How deep the current element lies, the root being 1. Ask before reading its attributes. */
  int depth() {
    return depth;
  }

  /** Moves to the root element and returns its name. */
  long enterRoot() {
    long name = nextWithin(0);
    skipAttributes();
    return name;
  }

  /** Moves to the next element at any level inside the one at a depth, and returns its name. */
  long nextWithin(int parentDepth) {
    skipAttributes();
    while (depth >= parentDepth) {
      int at = position;
      while (buffer[at] != '<') {
        at++;
      }
      position = at;
      long name = markup();
      if (name != END) {
        return name;
      }
    }
    return END;
  }

  /** Skips what is left of the element at a depth. */
  void skip(int elementDepth) {
    while (nextWithin(elementDepth) != END) {
      skipAttributes();
    }
  }

  /** Moves to the current element's next attribute, and returns its name with any prefix. */
  long nextAttribute() {
    if (!inTag) {
      return END;
    }
    long word = ByteWords.load(buffer, position);
    int next = (int) word;
    if ((byte) next == '>') {
      inTag = false;
      position++;
      return END;
    }
    if ((next & ~SECOND_BYTE) == SHORT_ATTRIBUTE && (byte) (next >> Byte.SIZE) >= 'A') {
      readShortValue(word >>> Integer.SIZE);
      return (byte) (next >> Byte.SIZE);
    }
    return anyAttribute();
  }

  /**
   * Moves past the next attribute if it has this name of one letter and this plain, short value.
   */
  void skipAttribute(char name, long value, int length) {
    int start = position + Integer.BYTES;
    boolean isNext =
        inTag
            && (int) ByteWords.load(buffer, position) == (SHORT_ATTRIBUTE | (name << Byte.SIZE))
            && (ByteWords.load(buffer, start) & ByteWords.mask(length)) == value
            && buffer[start + length] == '"';
    position = isNext ? start + length + 1 : position;
  }

  /** Reads to the end of the element at a depth, and leaves all the text inside it in text. */
  void readText(int elementDepth) {
    skipAttributes();
    text.length = 0;
    while (depth >= elementDepth) {
      position = text.appendUntil(buffer, position, NO_STOP);
      if (markup() != END) {
        throw malformed();
      }
    }
  }

  /**
   * A short cut for most cells and strings. If all that is left of the element at a depth has the
   * usual spelling, reads it and leaves the child's content in text; otherwise it moves nothing.
   */
  boolean takeRest(OnlyChild usual, int elementDepth) {
    if (depth != elementDepth
        || inTag
        || position == limit
        || openElements[depth] != usual.parent()
        || !usual.startsAt(buffer, position)) {
      return false;
    }
    int end = text.readUntil(buffer, position + OnlyChild.START_LENGTH, NO_STOP);
    if (end + usual.endLength() > limit || !usual.endsAt(buffer, end)) {
      return false;
    }
    position = end + usual.endLength();
    depth--;
    return true;
  }

  private long anyAttribute() {
    int at = afterSpace(position);
    if (buffer[at] == '>' || buffer[at] == '/') {
      closeTag(at);
      return END;
    }
    long name = readName(at);
    at = afterSpace(expect('=', afterSpace(position)));
    if (buffer[at] != '"' && buffer[at] != '\'') {
      throw malformed();
    }
    readValue(at + 1, buffer[at]);
    return name;
  }

  /**
   * A type or style is mostly one character, and then the next attribute need not wait for a
   * search.
   */
  private void readShortValue(long start) {
    byte first = (byte) start;
    if ((byte) (start >> Byte.SIZE) == '"' && first >= '0' && first != '<') {
      text.bytes[0] = first;
      text.length = 1;
      position += Integer.BYTES + 2;
    } else {
      readValue(position + Integer.BYTES, '"');
    }
  }

  private void readValue(int start, int quote) {
    position = expect(quote, text.readUntil(buffer, start, quote));
  }

  private void skipAttributes() {
    while (inTag) {
      nextAttribute();
    }
  }

  /** Takes the markup at the position; returns the name if it starts an element. */
  private long markup() {
    if (position == limit) {
      refill();
      return END;
    }
    byte first = buffer[position + 1];
    if (first == '/') {
      if (readLocalName(position + 2) != openElements[depth--]) {
        throw malformed();
      }
      position = expect('>', afterSpace(position));
      return END;
    }
    if (first == '!' || first == '?') {
      section();
      return END;
    }
    long name = readLocalName(position + 1);
    if (++depth == openElements.length) {
      Limits.XML_DEPTH.check(depth);
    }
    openElements[depth] = name;
    inTag = buffer[position] != '>';
    position += inTag ? 0 : 1;
    return name;
  }

  private void closeTag(int at) {
    inTag = false;
    if (buffer[at] == '/') {
      depth--;
      position = expect('>', at + 1);
    } else {
      position = at + 1;
    }
  }

  private long readLocalName(int start) {
    byte second = buffer[start + 1];
    if (buffer[start] >= 'A' && (second == '>' || second == ' ')) {
      position = start + 1;
      return buffer[start];
    }
    return readLongerName(start);
  }

  private long readLongerName(int start) {
    long name = readName(start);
    if (name == OTHER_NAME) {
      for (int at = start; at < position; at++) {
        if (buffer[at] == ':') {
          return readName(at + 1);
        }
      }
    }
    return name;
  }

  /** Any name with more than plain letters, a prefixed one too, is {@link #OTHER_NAME}. */
  private long readName(int start) {
    byte[] bytes = buffer;
    int at = start;
    long name = 0;
    for (byte next = bytes[at]; next >= 'A'; next = bytes[++at]) {
      name = name << BITS_PER_LETTER | next;
    }
    int letters = at - start;
    while (!endsName(bytes[at])) {
      at++;
    }
    if (at == start) {
      throw malformed();
    }
    position = at;
    return at - start == letters && letters <= LONGEST_NAME ? name : OTHER_NAME;
  }

  private static boolean endsName(byte next) {
    return (next >= '<' && next <= '>') || next == '/' || (next >= 0 && next <= ' ');
  }

  private int afterSpace(int start) {
    int at = start;
    while (XmlText.isSpace(buffer[at])) {
      at++;
    }
    return at;
  }

  private int expect(int wanted, int at) {
    if (buffer[at] != wanted) {
      throw malformed();
    }
    return at + 1;
  }

  /** A comment, processing instruction or CDATA section: the only markup that may hold a "<". */
  private void section() {
    if (take("<![CDATA[")) {
      while (!take("]]>")) {
        position = text.appendLiteral(buffer, position);
      }
    } else if (take("<!--")) {
      skipPast("-->");
    } else if (take("<?")) {
      skipPast("?>");
    } else {
      throw take("<!DOCTYPE")
          ? ZipPackage.damaged(part, "has a DOCTYPE, which no workbook needs")
          : malformed();
    }
  }

  private void skipPast(String end) {
    while (!take(end)) {
      position++;
    }
  }

  private boolean take(String wanted) {
    if (position == limit) {
      refill();
    }
    for (int at = 0; at < wanted.length(); at++) {
      if (buffer[position + at] != wanted.charAt(at)) {
        return false;
      }
    }
    position += wanted.length();
    return true;
  }
}
