package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.NumberFormat;
import io.sheetberg.workbook.TextRuns;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the fonts, fills, borders and number formats of a binary workbook into cell formats. */
final class StyleTable {
  static final int BOLD_WEIGHT = 600;

  /** A white fill, which people lay over whole sheets to hide the grid, marks nothing. */
  static final int WHITE_INDEX = 9;

  private static final int CENTRED_ACROSS = 6;
  private static final int SUPERSCRIPT = 1;
  private static final int STRUCK = 8;

  private record Style(int font, int format, int fill, int border, int indent, int alignment) {}

  private final Map<Integer, NumberFormat> numberFormats = new HashMap<>();
  private final List<Style> styles = new ArrayList<>();
  private final BitSet boldFonts = new BitSet();
  private final BitSet struckFonts = new BitSet();
  private final BitSet raisedFonts = new BitSet();
  private final BitSet visibleFills = new BitSet();
  private final BitSet topBorders = new BitSet();
  private final BitSet bottomBorders = new BitSet();
  private int fontCount;
  private int fillCount;
  private int borderCount;
  private CellFormat[] formats = {};

  int fontCount() {
    return fontCount;
  }

  /** {@code flags} and {@code position} are the same in xls and in xlsb. */
  void addFont(int weight, int flags, int position) {
    raisedFonts.set(fontCount, position == SUPERSCRIPT);
    struckFonts.set(fontCount, (flags & STRUCK) != 0);
    boldFonts.set(fontCount++, weight >= BOLD_WEIGHT);
  }

  /** Reads so many runs of a rich text, each a character's index and a font's. */
  @Nullable TextRuns runs(ByteBuffer data, int count) {
    if ((struckFonts.isEmpty() && raisedFonts.isEmpty()) || count == 0) {
      return null;
    }
    TextRuns runs = new TextRuns();
    for (int run = 0; run < count && data.remaining() >= 2 * Character.BYTES; run++) {
      int start = data.getChar();
      int font = data.getChar();
      runs.add(start, struckFonts.get(font), raisedFonts.get(font));
    }
    return runs;
  }

  /** Gives the fill's index. Pattern 0 is none. */
  int addFill(int pattern) {
    visibleFills.set(fillCount, pattern != 0);
    return fillCount++;
  }

  /** Gives the border's index. Line style 0 is none. */
  int addBorder(int topLine, int bottomLine) {
    topBorders.set(borderCount, topLine != 0);
    bottomBorders.set(borderCount, bottomLine != 0);
    return borderCount++;
  }

  void addFormat(int id, String code) {
    numberFormats.put(id, NumberFormat.parse(code));
  }

  void addStyle(int font, int format, int fill, int border, int indent, int alignment) {
    styles.add(new Style(font, format, fill, border, indent, alignment));
    Limits.STYLES.check(styles.size());
  }

  /** Joins the parts, which may have come in any order. */
  void finish() {
    formats = styles.stream().map(this::join).toArray(CellFormat[]::new);
    styles.clear();
  }

  CellFormat format(int style) {
    return style < formats.length ? formats[style] : CellFormat.GENERAL;
  }

  NumberFormat numberFormat(int id) {
    NumberFormat spelt = numberFormats.get(id);
    return spelt != null ? spelt : NumberFormat.builtIn(id);
  }

  private CellFormat join(Style style) {
    return CellFormat.of(
        new CellStyle(
                boldFonts.get(style.font()),
                visibleFills.get(style.fill()),
                topBorders.get(style.border()),
                bottomBorders.get(style.border()),
                style.indent(),
                style.alignment() == CENTRED_ACROSS,
                -1,
                false,
                0)
            .withStruck(struckFonts.get(style.font())),
        numberFormat(style.format()));
  }
}
