package io.sheetberg.workbook;

/**
 * One entry of a workbook's table of formats: how its cells look and what their numbers mean.
 *
 * @param numberType as {@link NumberFormat#type}
 */
public record CellFormat(CellStyle style, CellType numberType) {
  public static final CellFormat GENERAL = new CellFormat(CellStyle.PLAIN, CellType.NUMBER);

  /** Joins a number format to the font, fill, borders and alignment of {@code looks}. */
  public static CellFormat of(CellStyle looks, NumberFormat format) {
    return new CellFormat(
        new CellStyle(
            looks.bold(),
            looks.filled(),
            looks.topBorder(),
            looks.bottomBorder(),
            looks.indent(),
            looks.centredAcross(),
            format.decimals(),
            format.percent(),
            format.zeroPadding(),
            looks.struck(),
            format.marks()),
        format.type());
  }
}
