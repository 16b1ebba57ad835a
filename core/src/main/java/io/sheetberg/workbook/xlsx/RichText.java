package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.TextRuns;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Text as SpreadsheetML stores it: in runs, beside phonetic hints, with _xHHHH_ escapes. */
final class RichText {
  private static final long ITEM = XmlScanner.name("si");
  private static final long TEXT = XmlScanner.name("t");
  private static final long PHONETIC_RUN = XmlScanner.name("rPh");
  private static final long RUN_FONT = XmlScanner.name("rPr");
  private static final long STRIKE = XmlScanner.name("strike");
  private static final long POSITION = XmlScanner.name("vertAlign");
  private static final long VALUE = XmlScanner.name("val");
  private static final OnlyChild SHARED_TEXT = OnlyChild.of("si", 't');
  private static final OnlyChild INLINE_TEXT = OnlyChild.of("is", 't');
  private static final int ESCAPE_LENGTH = "_x000D_".length();

  private @Nullable TextRuns runs;

  /** Reads a shared-strings part. */
  static void readTable(XmlScanner xml, SharedStrings table) {
    RichText reader = new RichText();
    xml.enterRoot();
    for (long name = xml.nextWithin(1); name != XmlScanner.END; name = xml.nextWithin(1)) {
      if (name == ITEM) {
        table.add(reader.read(xml), reader.runs());
      }
    }
    xml.finish();
  }

  /** Reads the current element, an {@code si} or {@code is}, to its end. */
  String read(XmlScanner xml) {
    int own = xml.depth();
    runs = null;
    boolean plain = xml.takeRest(SHARED_TEXT, own) || xml.takeRest(INLINE_TEXT, own);
    return plain ? unescape(xml.text.string()) : readRuns(xml, own);
  }

  /** The runs of the text that was just read, or null if it has only the cell's font. */
  @Nullable TextRuns runs() {
    return runs;
  }

  private String readRuns(XmlScanner xml, int own) {
    StringBuilder text = new StringBuilder();
    boolean isStruck = false;
    boolean isRaised = false;
    for (long name = xml.nextWithin(own); name != XmlScanner.END; name = xml.nextWithin(own)) {
      if (name == PHONETIC_RUN) {
        xml.skip(xml.depth());
      } else if (name == RUN_FONT && runs == null) {
        runs = new TextRuns();
      } else if (name == STRIKE) {
        isStruck = !value(xml).matches("0|false");
      } else if (name == POSITION) {
        isRaised = value(xml).equals("superscript");
      } else if (name == TEXT) {
        if (runs != null) {
          runs.add(text.length(), isStruck, isRaised);
        }
        isStruck = isRaised = false;
        xml.readText(xml.depth());
        // The caller checks the last run, and can name the cell.
        Limits.CELL_LENGTH.check(text.length());
        text.append(unescape(xml.text.string()));
      }
    }
    return text.toString();
  }

  private static String value(XmlScanner xml) {
    String value = "";
    for (long name = xml.nextAttribute(); name != XmlScanner.END; name = xml.nextAttribute()) {
      value = name == VALUE ? xml.text.string() : value;
    }
    return value;
  }

  /** Decodes each escape once, so that {@code _x005F_x000D_} is the text {@code _x000D_}. */
  static String unescape(String text) {
    int at = text.indexOf('_');
    if (at < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    int copied = 0;
    for (; at >= 0; at = text.indexOf('_', Math.max(at + 1, copied))) {
      if (isEscape(text, at)) {
        plain.append(text, copied, at).append((char) HexFormat.fromHexDigits(text, at + 2, at + 6));
        copied = at + ESCAPE_LENGTH;
      }
    }
    return copied == 0 ? text : plain.append(text, copied, text.length()).toString();
  }

  private static boolean isEscape(String text, int at) {
    boolean escape = text.startsWith("_x", at) && text.startsWith("_", at + ESCAPE_LENGTH - 1);
    for (int digit = at + 2; escape && digit < at + 6; digit++) {
      escape = HexFormat.isHexDigit(text.charAt(digit));
    }
    return escape;
  }
}
