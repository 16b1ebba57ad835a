package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.zip.XmlPart;
import java.util.ArrayList;
import java.util.List;

/**
 * The list of tabs, and the settings that bear on values.
 *
 * @param zeroIsUnsaved as in {@link CellContext}
 */
record WorkbookPart(List<SheetLink> tabs, DateSystem dates, boolean zeroIsUnsaved) {
  /** XlsxWriter, which pandas uses, calculates nothing and marks its files with this version. */
  private static final String XLSXWRITER_CALCULATION = "124519";

  record SheetLink(String name, boolean isHidden, String linkId) {}

  static WorkbookPart read(XmlPart xml) {
    if (!xml.nextWithin(0) || !xml.name().equals("workbook")) {
      throw notWorkbook();
    }
    List<SheetLink> tabs = new ArrayList<>();
    boolean from1904 = false;
    boolean zeroIsUnsaved = false;
    while (xml.nextWithin(1)) {
      switch (xml.name()) {
        case "sheet" -> {
          String state = xml.attribute("state");
          boolean hidden = state.equalsIgnoreCase("hidden") || state.equalsIgnoreCase("veryHidden");
          String name = RichText.unescape(xml.attribute("name"));
          tabs.add(new SheetLink(xml.kept(name), hidden, xml.kept(xml.attribute("id"))));
          Limits.SHEETS.check(tabs.size());
        }
        case "workbookPr" -> from1904 |= xml.isTrue("date1904");
        case "calcPr" ->
            zeroIsUnsaved =
                xml.isTrue("fullCalcOnLoad")
                    && xml.attribute("calcId").equals(XLSXWRITER_CALCULATION);
        case "extLst" -> xml.skip();
        default -> {}
      }
    }
    return new WorkbookPart(
        tabs, from1904 ? DateSystem.FROM_1904 : DateSystem.FROM_1900, zeroIsUnsaved);
  }

  static UnreadableFileException notWorkbook() {
    return new UnreadableFileException(
        "The file is a zip archive or an Office document, but holds no Excel workbook. Send the"
            + " workbook itself.");
  }
}
