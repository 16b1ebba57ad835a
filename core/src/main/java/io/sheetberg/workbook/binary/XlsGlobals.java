package io.sheetberg.workbook.binary;

import com.google.common.io.ByteSource;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.ForeignFiles;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.poi.util.CodePageUtil;

/** What the sheets of an xls file share. Layouts follow [MS-XLS]; nothing changes once read. */
final class XlsGlobals {
  /** Excel 97's version of the format; 5 is Excel 5 and 95, and 2 to 4 hold a single sheet. */
  static final int EXCEL_97 = 8;

  static final int EXCEL_5 = 5;

  private static final int DATE_SYSTEM = 0x22;
  private static final int CODE_PAGE = 0x42;
  private static final int TAB = 0x85;
  private static final int STRINGS = 0xFC;
  private static final int FONT = 0x31;
  private static final int FONT_3 = 0x231;
  private static final int FORMAT = 0x41E;
  private static final int FORMAT_2 = 0x1E;
  private static final int STYLE = 0xE0;
  private static final int STYLE_3 = 0x243;
  private static final int STYLE_4 = 0x443;
  private static final int WORKSHEET = 0x10;
  private static final int WORKSPACE = 0x100;
  private static final int MISSING_FONT = 4;
  private static final int WESTERN = 1252;

  private final ReadOptions options;
  private final SharedStrings strings;
  private final List<XlsTab> tabs = new ArrayList<>();
  private final Set<Long> offsets = new HashSet<>();
  private final StyleTable styles = new StyleTable();
  private int version;
  private int codePage = WESTERN;
  private int formatCount;
  private DateSystem dates = DateSystem.FROM_1900;

  private XlsGlobals(ReadOptions options, SharedStrings strings) {
    this.options = options;
    this.strings = strings;
  }

  static XlsGlobals read(ByteSource stream, ReadOptions options, SharedStrings strings)
      throws IOException {
    XlsGlobals globals = new XlsGlobals(options, strings);
    try (BiffRecords records = new BiffRecords(stream, 0)) {
      globals.readStart(records);
      // Some writers start the first sheet without ending the workbook's own records.
      for (int id = records.next();
          id != BiffRecords.END && !BiffRecords.isStart(id);
          id = records.next()) {
        globals.readRecord(records, id);
      }
    }
    if (globals.tabs.isEmpty()) {
      throw FaultClassifier.damaged("the workbook has no sheets");
    }
    globals.styles.finish();
    return globals;
  }

  int version() {
    return version;
  }

  List<XlsTab> tabs() {
    return tabs;
  }

  DateSystem dates() {
    return dates;
  }

  SharedStrings strings() {
    return strings;
  }

  StyleTable styles() {
    return styles;
  }

  /** Text of so many characters, in the form that this version stores. */
  String text(BiffRecords records, int length) {
    return version == EXCEL_97 ? records.unicodeText(length) : records.codedText(length, charset());
  }

  private void readStart(BiffRecords records) {
    int id = records.next();
    if (!BiffRecords.isStart(id)) {
      throw FaultClassifier.damaged("the workbook does not start as one should");
    }
    int stated = records.nextShort();
    int kind = records.nextShort();
    version = id == 0x809 ? (stated == 0x600 ? EXCEL_97 : EXCEL_5) : 2 + (id >> 9);
    if (kind == WORKSPACE) {
      throw ForeignFiles.refusal("an Excel workspace");
    }
    if (kind == WORKSHEET || version < EXCEL_5) {
      tabs.add(new XlsTab("Sheet1", 0, false, kind == WORKSHEET));
    }
  }

  private void readRecord(BiffRecords records, int id) {
    switch (id) {
      case DATE_SYSTEM ->
          dates = records.nextShort() == 1 ? DateSystem.FROM_1904 : DateSystem.FROM_1900;
      case CODE_PAGE -> codePage = records.nextShort();
      case TAB -> readTab(records);
      case STRINGS -> readStrings(records);
      case FONT, FONT_3 -> readFont(records.data);
      case FORMAT, FORMAT_2 -> readFormat(records, id);
      case STYLE -> readStyle(records.data);
      case STYLE_3, STYLE_4 -> styles.addStyle(records.nextByte(), records.nextByte(), 0, 0, 0, 0);
      default -> {}
    }
  }

  private void readTab(BiffRecords records) {
    long offset = Integer.toUnsignedLong(records.data.getInt());
    boolean hidden = (records.nextByte() & 3) != 0;
    boolean worksheet = records.nextByte() == 0;
    String name = text(records, records.nextByte());
    if (worksheet && !offsets.add(offset)) {
      throw FaultClassifier.damaged("sheet \"" + name + "\" is stored in the place of another");
    }
    tabs.add(new XlsTab(name, offset, hidden, worksheet));
    Limits.SHEETS.check(tabs.size());
  }

  /** The table's own count is often wrong, so its content decides. */
  private void readStrings(BiffRecords records) {
    records.data.position(Math.min(Long.BYTES, records.data.limit()));
    while (records.hasMore() && records.data.remaining() >= Short.BYTES) {
      String text = records.unicodeText(records.nextShort());
      strings.add(text, records.runs(styles));
    }
  }

  private void readFont(ByteBuffer data) {
    if (styles.fontCount() == MISSING_FONT) {
      styles.addFont(0, 0, 0);
    }
    boolean weighted = version >= EXCEL_5 && data.limit() >= 8;
    styles.addFont(
        weighted ? data.getChar(6) : (data.get(2) & 1) * StyleTable.BOLD_WEIGHT,
        data.get(2),
        weighted && data.limit() > 8 ? data.get(8) : 0);
  }

  /** Before Excel 5, formats are known by their order. Some writers overstate their length. */
  private void readFormat(BiffRecords records, int id) {
    int stated = id == FORMAT ? records.nextShort() : formatCount;
    String code =
        version == EXCEL_97
            ? records.unicodeTextHere(records.nextShort())
            : text(records, records.nextByte());
    styles.addFormat(version >= EXCEL_5 ? stated : formatCount, code);
    Limits.STYLES.check(++formatCount);
  }

  /** Unlike xlsb, each style holds a fill and borders of its own. */
  private void readStyle(ByteBuffer data) {
    boolean recent = version == EXCEL_97 && data.limit() >= 20;
    int pattern = recent ? data.getInt(14) >>> 26 : data.get(10) & 0x3F;
    int colour = data.get(recent ? 18 : 8) & 0x7F;
    int top = recent ? data.get(11) & 0xF : data.get(12) & 7;
    int bottom = recent ? data.get(11) >> 4 & 0xF : data.getChar(10) >> 6 & 7;
    styles.addStyle(
        data.getChar(0),
        data.getChar(2),
        styles.addFill(colour == StyleTable.WHITE_INDEX ? 0 : pattern),
        styles.addBorder(top, bottom),
        recent ? data.get(8) & 0xF : 0,
        data.get(6) & 7);
  }

  private Charset charset() {
    int page =
        switch (codePage) {
          case 0x8000 -> CodePageUtil.CP_MAC_ROMAN;
          case 0, 367, CodePageUtil.CP_UTF16, 0x8001 -> WESTERN;
          default -> codePage;
        };
    Charset configured = options.encoding();
    // Writers that know no better name the Western code page.
    if (configured != null && (!options.isDefaultEncoding() || page == WESTERN)) {
      return configured;
    }
    try {
      return Charset.forName(CodePageUtil.codepageToEncoding(page, true));
    } catch (UnsupportedEncodingException | IllegalArgumentException e) {
      throw new UnreadableFileException(
          "The workbook's text is in code page "
              + codePage
              + ", which is unknown. Save it as xlsx, or set `encoding` in its contract.",
          e);
    }
  }
}
