package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.NumberFormat;
import java.util.Locale;
import java.util.Set;

/** A style while its properties are being read. */
final class StyleBuilder {
  /** A white fill, which people lay over whole sheets to hide the grid, marks nothing. */
  private static final Set<String> NO_FILL =
      Set.of("", "#ffffff", "#fff", "white", "transparent", "none");

  boolean bold;
  boolean filled;
  boolean struck;
  boolean topBorder;
  boolean bottomBorder;
  int indent;
  boolean centredAcross;
  NumberFormat numberFormat;

  /** Starts as a copy of {@code parent}. */
  StyleBuilder(CellFormat parent) {
    CellStyle style = parent.style();
    bold = style.bold();
    filled = style.filled();
    struck = style.struck();
    topBorder = style.topBorder();
    bottomBorder = style.bottomBorder();
    indent = style.indent();
    centredAcross = style.centredAcross();
    numberFormat =
        new NumberFormat(
            parent.numberType(),
            style.decimals(),
            style.percent(),
            style.zeroPadding(),
            style.marks());
  }

  void fill(String colour) {
    filled = !NO_FILL.contains(colour.toLowerCase(Locale.ROOT));
  }

  /** Takes a property of CSS, whose names OpenDocument shares. */
  void set(String property, String value) {
    boolean drawn = !value.contains("none") && !value.equals("0");
    switch (property) {
      case "font-weight" -> bold = value.startsWith("bold") || value.matches("[6-9]00");
      case "background", "background-color" -> fill(value);
      case "text-decoration", "text-decoration-line" -> struck = value.contains("line-through");
      case "text-line-through-style" -> struck = drawn;
      case "border-top" -> topBorder = drawn;
      case "border-bottom" -> bottomBorder = drawn;
      case "border" -> {
        topBorder = drawn;
        bottomBorder = drawn;
      }
      default -> {}
    }
  }

  CellFormat format() {
    return CellFormat.of(
        new CellStyle(bold, filled, topBorder, bottomBorder, indent, centredAcross, -1, false, 0)
            .withStruck(struck),
        numberFormat);
  }
}
