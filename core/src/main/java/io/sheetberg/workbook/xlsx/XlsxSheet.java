package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.xlsx.XmlScanner.END;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.WideRowLimit;
import io.sheetberg.workbook.zip.ZipPackage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One tab. The size that its part declares is never used, because writers get it wrong. */
record XlsxSheet(
    String name,
    Kind kind,
    boolean isHidden,
    ZipPackage zip,
    String part,
    CellContext context,
    Comments notes)
    implements Sheet {
  private static final long WORKSHEET = XmlScanner.name("worksheet");
  private static final long SHEET_DATA = XmlScanner.name("sheetData");
  private static final long MERGE = XmlScanner.name("mergeCell");
  private static final long REFERENCE = XmlScanner.name("ref");

  @Override
  public List<CellRange> read(Consumer<Row> rows) {
    if (kind == Kind.CHART) {
      return List.of();
    }
    try (XmlScanner xml = new XmlScanner(zip.read(part), part, zip.repairs())) {
      return scan(xml, name, context, new WideRowLimit(rows));
    }
  }

  @Override
  public void comments(Consumer<Comment> comments) {
    if (kind != Kind.CHART) {
      notes.read(part, comments);
    }
  }

  static List<CellRange> scan(
      XmlScanner xml, String sheet, CellContext context, Consumer<Row> rows) {
    if (xml.enterRoot() != WORKSHEET) {
      throw ZipPackage.damaged(xml.part, "is not a worksheet");
    }
    SheetDataReader cells = new SheetDataReader(xml, sheet, context, rows);
    List<CellRange> merges = new ArrayList<>();
    for (long name = xml.nextWithin(1); name != END; name = xml.nextWithin(1)) {
      if (name == SHEET_DATA) {
        cells.read();
      } else if (name == MERGE) {
        readMerge(xml, merges);
      }
    }
    xml.finish();
    cells.finish();
    return merges;
  }

  private static void readMerge(XmlScanner xml, List<CellRange> merges) {
    for (long name = xml.nextAttribute(); name != END; name = xml.nextAttribute()) {
      CellRange range = name == REFERENCE ? Literals.range(xml.text.string()) : null;
      if (range != null) {
        merges.add(range);
        Limits.MERGES.check(merges.size());
      }
    }
  }
}
