package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.NumberFormat;
import io.sheetberg.workbook.zip.XmlPart;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/** Reads a styles part into the formats that cells refer to by index. */
final class Styles {
  private static final Set<String> WHITE = Set.of("FFFFFFFF", "00FFFFFF", "FFFFFF");
  private static final int WHITE_THEME = 0;
  private static final int WHITE_INDEX = 9;

  private record CellXf(
      int numberFormat, int font, int fill, int border, int indent, boolean centredAcross) {}

  private final XmlPart xml;
  private final Map<Integer, NumberFormat> numberFormats = new HashMap<>();
  private final BitSet boldFonts = new BitSet();
  private final BitSet struckFonts = new BitSet();
  private final BitSet visibleFills = new BitSet();
  private final BitSet topBorders = new BitSet();
  private final BitSet bottomBorders = new BitSet();
  private final List<CellXf> entries = new ArrayList<>();

  private Styles(XmlPart xml) {
    this.xml = xml;
  }

  static CellFormat[] read(XmlPart xml) {
    Styles styles = new Styles(xml);
    while (xml.nextWithin(0)) {
      if (xml.depth() == 2) {
        styles.readSection();
      }
    }
    Map<CellFormat, CellFormat> distinct = new HashMap<>();
    CellFormat[] formats = new CellFormat[styles.entries.size()];
    for (int index = 0; index < formats.length; index++) {
      CellFormat format = styles.format(styles.entries.get(index));
      formats[index] = distinct.computeIfAbsent(format, same -> same);
    }
    return formats;
  }

  private void readSection() {
    switch (xml.name()) {
      case "numFmts" -> each("numFmt", index -> readNumberFormat());
      case "fonts" -> each("font", this::readFont);
      case "fills" -> each("fill", this::readFill);
      case "borders" -> each("border", this::readBorder);
      case "cellXfs" -> each("xf", index -> readEntry());
      default -> {}
    }
  }

  /** Of an item that is given in alternative forms, the fallback counts. */
  private void each(String name, IntConsumer reader) {
    int own = xml.depth();
    int index = 0;
    while (xml.nextWithin(own)) {
      if (xml.name().equals("Choice")) {
        xml.skip();
      } else if (xml.name().equals(name)) {
        Limits.STYLES.check(index + 1);
        reader.accept(index++);
      }
    }
  }

  private void readNumberFormat() {
    String code = xml.attribute("formatCode");
    if (!code.isEmpty()) {
      numberFormats.put(xml.integer("numFmtId", -1), NumberFormat.parse(code));
    }
  }

  private void readFont(int index) {
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      if (xml.name().equals("b")) {
        boldFonts.set(index, xml.attribute("val").isEmpty() || xml.isTrue("val"));
      } else if (xml.name().equals("strike")) {
        struckFonts.set(index, xml.attribute("val").isEmpty() || xml.isTrue("val"));
      }
    }
  }

  /** A white fill, which people lay over whole sheets to hide the grid, marks nothing. */
  private void readFill(int index) {
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      switch (xml.name()) {
        case "gradientFill" -> visibleFills.set(index);
        case "patternFill" -> visibleFills.set(index, isDrawn("patternType"));
        case "fgColor" -> visibleFills.set(index, visibleFills.get(index) && !isWhite());
        default -> {}
      }
    }
  }

  private boolean isWhite() {
    return WHITE.contains(xml.attribute("rgb"))
        || xml.integer("indexed", -1) == WHITE_INDEX
        || (xml.integer("theme", -1) == WHITE_THEME && !xml.attribute("tint").startsWith("-"));
  }

  private void readBorder(int index) {
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      switch (xml.name()) {
        case "top" -> topBorders.set(index, isDrawn("style"));
        case "bottom" -> bottomBorders.set(index, isDrawn("style"));
        default -> {}
      }
    }
  }

  private boolean isDrawn(String attribute) {
    String pattern = xml.attribute(attribute);
    return !pattern.isEmpty() && !pattern.equals("none");
  }

  private void readEntry() {
    int numberFormat = index("numFmtId");
    int font = index("fontId");
    int fill = index("fillId");
    int border = index("borderId");
    int indent = 0;
    boolean centredAcross = false;
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      if (xml.name().equals("alignment")) {
        indent = index("indent");
        centredAcross = xml.attribute("horizontal").equals("centerContinuous");
      }
    }
    entries.add(new CellXf(numberFormat, font, fill, border, indent, centredAcross));
    Limits.STYLES.check(entries.size());
  }

  private int index(String attribute) {
    return Math.max(0, xml.integer(attribute, 0));
  }

  private CellFormat format(CellXf entry) {
    CellStyle looks =
        new CellStyle(
                boldFonts.get(entry.font()),
                visibleFills.get(entry.fill()),
                topBorders.get(entry.border()),
                bottomBorders.get(entry.border()),
                entry.indent(),
                entry.centredAcross(),
                -1,
                false,
                0)
            .withStruck(struckFonts.get(entry.font()));
    return CellFormat.of(
        looks, numberFormats.computeIfAbsent(entry.numberFormat(), NumberFormat::builtIn));
  }
}
