package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.SharedStrings;
import java.util.HexFormat;

/** Text as SpreadsheetML stores it: in runs, beside phonetic hints, with _xHHHH_ escapes. */
final class RichText {
  private static final long ITEM = XmlScanner.name("si");
  private static final long TEXT = XmlScanner.name("t");
  private static final long PHONETIC_RUN = XmlScanner.name("rPh");
  private static final OnlyChild SHARED_TEXT = OnlyChild.of("si", 't');
  private static final OnlyChild INLINE_TEXT = OnlyChild.of("is", 't');
  private static final int ESCAPE_LENGTH = "_x000D_".length();

  private RichText() {}

  /** Reads a shared-strings part. */
  static void readTable(XmlScanner xml, SharedStrings table) {
    xml.enterRoot();
    for (long name = xml.nextWithin(1); name != XmlScanner.END; name = xml.nextWithin(1)) {
      if (name == ITEM) {
        table.add(read(xml));
      }
    }
    xml.finish();
  }

  /** Reads the current element, an {@code si} or {@code is}, to its end. */
  static String read(XmlScanner xml) {
    int own = xml.depth();
    boolean plain = xml.takeRest(SHARED_TEXT, own) || xml.takeRest(INLINE_TEXT, own);
    return plain ? unescape(xml.text.string()) : readRuns(xml, own);
  }

  private static String readRuns(XmlScanner xml, int own) {
    String first = "";
    StringBuilder runs = null;
    for (long name = xml.nextWithin(own); name != XmlScanner.END; name = xml.nextWithin(own)) {
      if (name == PHONETIC_RUN) {
        xml.skip(xml.depth());
      } else if (name == TEXT) {
        xml.readText(xml.depth());
        String run = unescape(xml.text.string());
        if (first.isEmpty()) {
          first = run;
        } else {
          runs = (runs == null ? new StringBuilder(first) : runs).append(run);
          Limits.CELL_LENGTH.check(runs.length());
        }
      }
    }
    return runs == null ? first : runs.toString();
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
