package io.sheetberg.report;

import com.google.common.base.Ascii;
import io.sheetberg.report.AuditReader.Fault;
import io.sheetberg.workbook.Comment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.ClientAnchor;
import org.apache.poi.ss.usermodel.ConditionalFormattingRule;
import org.apache.poi.ss.usermodel.CreationHelper;
import org.apache.poi.ss.usermodel.Drawing;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.PatternFormatting;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetConditionalFormatting;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.ss.util.NumberToTextConverter;

/**
 * Marks the bad cells of one sheet. No cell's value or style is touched, because layout reads fills
 * and fonts: the colour is a conditional format, which also goes out when the cell is mended.
 */
final class SheetMarks {
  /** A condition that is always true. It marks a formatting rule as Sheetberg's own. */
  private static final String SIGNATURE = "N(\"" + Comment.OWN_AUTHOR + "\")=0";

  private static final int LONGEST_COMPARED = 100;
  private static final int LONGEST_NOTE = 2000;

  private final Sheet sheet;
  private final List<CellRangeAddress> merges;

  SheetMarks(Sheet sheet) {
    this.sheet = sheet;
    this.merges = sheet.getMergedRegions();
  }

  /** Takes out the marks of an earlier copy, which was mended in part and sent back. */
  void clear() {
    sheet
        .getCellComments()
        .forEach(
            (address, comment) -> {
              if (Comment.OWN_AUTHOR.equals(comment.getAuthor())) {
                Row row = CellUtil.getRow(address.getRow(), sheet);
                CellUtil.getCell(row, address.getColumn()).removeCellComment();
              }
            });
    SheetConditionalFormatting formats = sheet.getSheetConditionalFormatting();
    for (int at = formats.getNumConditionalFormattings() - 1; at >= 0; at--) {
      if (formats.getConditionalFormattingAt(at).getNumberOfRules() == 1
          && String.valueOf(formats.getConditionalFormattingAt(at).getRule(0).getFormula1())
              .contains(SIGNATURE)) {
        formats.removeConditionalFormatting(at);
      }
    }
  }

  void mark(List<Fault> faults) {
    Map<CellAddress, Set<String>> notes = new TreeMap<>();
    Set<CellAddress> cells = new TreeSet<>();
    for (Fault fault : faults) {
      List<String> named = Fault.cells(fault.cell());
      for (String name : named.isEmpty() ? List.of("A" + fault.row()) : named) {
        CellAddress cell = visible(new CellAddress(name));
        cells.add(cell);
        notes.computeIfAbsent(free(cell), unused -> new LinkedHashSet<>()).add(fault.forSender());
      }
    }
    cells.forEach(this::colour);
    notes.forEach((cell, messages) -> note(cell, String.join("\n", messages)));
  }

  /** A merged range shows only its first cell. */
  private CellAddress visible(CellAddress cell) {
    return merges.stream()
        .filter(range -> range.isInRange(cell))
        .findFirst()
        .map(range -> new CellAddress(range.getFirstRow(), range.getFirstColumn()))
        .orElse(cell);
  }

  /** A cell holds one comment, and the sender's stays. Ours then goes to the right of it. */
  private CellAddress free(CellAddress cell) {
    CellAddress free = cell;
    while (sheet.getCellComment(free) != null || !visible(free).equals(free)) {
      free = new CellAddress(free.getRow(), free.getColumn() + 1);
    }
    return free;
  }

  private void colour(CellAddress cell) {
    SheetConditionalFormatting formats = sheet.getSheetConditionalFormatting();
    ConditionalFormattingRule rule =
        formats.createConditionalFormattingRule("AND(" + SIGNATURE + "," + isUnmended(cell) + ")");
    PatternFormatting fill = rule.createPatternFormatting();
    fill.setFillBackgroundColor(IndexedColors.CORAL.getIndex());
    fill.setFillPattern(PatternFormatting.SOLID_FOREGROUND);
    formats.addConditionalFormatting(
        new CellRangeAddress[] {CellRangeAddress.valueOf(cell.formatAsString())}, rule);
  }

  /** A formula that holds while the cell has the value that it has now. */
  private String isUnmended(CellAddress address) {
    Row row = sheet.getRow(address.getRow());
    Cell cell = row == null ? null : row.getCell(address.getColumn());
    if (cell == null) {
      return "ISBLANK(" + address + ")";
    }
    boolean isFormula = cell.getCellType() == CellType.FORMULA;
    return switch (isFormula ? cell.getCachedFormulaResultType() : cell.getCellType()) {
      case BLANK -> "ISBLANK(" + address + ")";
      case ERROR -> "ISERROR(" + address + ")";
      case NUMERIC -> address + "=" + NumberToTextConverter.toText(cell.getNumericCellValue());
      case STRING -> hasText(address, cell.getStringCellValue());
      case BOOLEAN, FORMULA, _NONE -> "TRUE";
    };
  }

  private static String hasText(CellAddress address, String text) {
    return text.length() > LONGEST_COMPARED || text.chars().anyMatch(Character::isISOControl)
        ? "LEN(" + address + ")=" + text.length()
        : "EXACT(" + address + ",\"" + text.replace("\"", "\"\"") + "\")";
  }

  private void note(CellAddress cell, String text) {
    CreationHelper helper = sheet.getWorkbook().getCreationHelper();
    ClientAnchor anchor = helper.createClientAnchor();
    anchor.setCol1(cell.getColumn());
    anchor.setRow1(cell.getRow());
    anchor.setCol2(cell.getColumn() + 4);
    anchor.setRow2(cell.getRow() + 5);
    Drawing<?> drawing = sheet.getDrawingPatriarch();
    org.apache.poi.ss.usermodel.Comment comment =
        (drawing == null ? sheet.createDrawingPatriarch() : drawing).createCellComment(anchor);
    comment.setAddress(cell);
    comment.setAuthor(Comment.OWN_AUTHOR);
    comment.setString(helper.createRichTextString(Ascii.truncate(text, LONGEST_NOTE, "...")));
  }
}
