package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.zip.XmlPart;
import io.sheetberg.workbook.zip.ZipPackage;
import java.util.Arrays;

/** The UTF-8 bytes of one text, gathered with its entities and line ends decoded. */
final class XmlText {
  private static final int LONGEST_ENTITY = 32;
  private static final int NO_ENTITY = -1;

  byte[] bytes = new byte[256];
  int length;

  private final String part;
  private final Repairs repairs;
  private boolean hasControlCharacters;

  XmlText(String part, Repairs repairs) {
    this.part = part;
    this.repairs = repairs;
  }

  /** Starts a new text, and is otherwise as {@link #appendUntil}. Most values fit one word. */
  int readUntil(byte[] source, int start, int stop) {
    long word = ByteWords.load(source, start);
    ByteWords.store(bytes, 0, word);
    length = ByteWords.plainBytes(word, stop);
    int end = start + length;
    return source[end] == stop ? end : appendUntil(source, end, stop);
  }

  /** Appends up to the next {@code <} or {@code stop}, and returns where that is. */
  int appendUntil(byte[] source, int start, int stop) {
    int at = start;
    while (true) {
      makeRoom();
      long word = ByteWords.load(source, at);
      ByteWords.store(bytes, length, word);
      int plain = ByteWords.plainBytes(word, stop);
      length += plain;
      at += plain;
      byte next = source[at];
      if (next == stop || next == '<') {
        return at;
      }
      if (plain < Long.BYTES) {
        at = next == '&' ? appendEntity(source, at + 1) : appendLiteral(source, at);
      }
    }
  }

  /** Appends the character at a place without looking for entities, and returns the next place. */
  int appendLiteral(byte[] source, int at) {
    if (source[at] == '\r') {
      append('\n');
      return source[at + 1] == '\n' ? at + 2 : at + 1;
    }
    append(source[at] & 0xFF);
    return at + 1;
  }

  /** Drops the white space at both ends. */
  void trim() {
    if (length > 0 && (bytes[0] <= ' ' || bytes[length - 1] <= ' ')) {
      dropSpace();
    }
  }

  private void dropSpace() {
    while (length > 0 && isSpace(bytes[length - 1])) {
      length--;
    }
    int start = 0;
    while (start < length && isSpace(bytes[start])) {
      start++;
    }
    length -= start;
    System.arraycopy(bytes, start, bytes, 0, length);
  }

  String string() {
    String text = new String(bytes, 0, length, UTF_8);
    if (text.indexOf('\ufffd') >= 0 && !Utf8.isWellFormed(bytes, 0, length)) {
      throw ZipPackage.damaged(part, "has text that is not in its declared encoding");
    }
    return text;
  }

  static boolean isSpace(byte character) {
    return character <= ' '
        && (character == ' ' || character == '\n' || character == '\r' || character == '\t');
  }

  private int appendEntity(byte[] source, int start) {
    int end = start;
    while (source[end] != ';' && source[end] != '<' && end - start < LONGEST_ENTITY) {
      end++;
    }
    int character =
        source[end] == ';'
            ? character(new String(source, start, end - start, ISO_8859_1))
            : NO_ENTITY;
    if (character == NO_ENTITY) {
      repairs.add("The part " + part + " has an & that starts no XML entity; it is read as text.");
      append('&');
      return start;
    }
    if (character < 0x80) {
      append(character);
    } else if (character >= 0xD800 && character <= 0xDFFF) {
      // Some writers escape each half of a surrogate pair; the cell's own escape can carry those.
      appendAll("_x" + Integer.toHexString(character) + "_");
    } else {
      appendAll(Character.toString(character));
    }
    return end + 1;
  }

  private int character(String entity) {
    return switch (entity) {
      case "amp" -> '&';
      case "lt" -> '<';
      case "gt" -> '>';
      case "quot" -> '"';
      case "apos" -> '\'';
      default -> numbered(entity);
    };
  }

  private int numbered(String entity) {
    int radix = entity.startsWith("#x") ? 16 : 10;
    int start = radix == 16 ? 2 : 1;
    boolean valid = entity.startsWith("#") && entity.length() > start;
    int character = 0;
    for (int at = start; valid && at < entity.length(); at++) {
      int digit = Character.digit(entity.charAt(at), radix);
      character = character * radix + digit;
      valid = digit >= 0 && character <= Character.MAX_CODE_POINT;
    }
    return valid ? character : NO_ENTITY;
  }

  private void appendAll(String text) {
    for (byte next : text.getBytes(UTF_8)) {
      append(next & 0xFF);
    }
  }

  private void append(int next) {
    if (next < ' ' && !isSpace((byte) next) && !hasControlCharacters) {
      hasControlCharacters = true;
      repairs.add(XmlPart.controlCharacters(part));
    }
    makeRoom();
    bytes[length++] = (byte) next;
  }

  /** Leaves room to store a word, and to load one from anywhere in it. */
  private void makeRoom() {
    if (length > bytes.length - 2 * Long.BYTES) {
      Limits.XML_ITEM_BYTES.check(bytes.length + 1);
      bytes = Arrays.copyOf(bytes, bytes.length * 2);
    }
  }
}
