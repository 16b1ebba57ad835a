package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.xlsx.WorkbookPart.SheetLink;
import io.sheetberg.workbook.zip.Relationship;
import io.sheetberg.workbook.zip.XmlPart;
import io.sheetberg.workbook.zip.ZipPackage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An xlsx or xlsm file, transitional or strict. */
public final class XlsxWorkbook implements Workbook {
  private final ZipPackage zip;
  private final SharedStrings strings;
  private final String part;
  private final List<Relationship> links;
  private final WorkbookPart contents;
  private final List<Sheet> sheets;

  private XlsxWorkbook(ZipPackage zip, SharedStrings strings) {
    this.zip = zip;
    this.strings = strings;
    part = mainPart(zip);
    try (XmlPart xml = zip.xml(part)) {
      contents = WorkbookPart.read(xml);
    }
    if (!zip.has("[Content_Types].xml")) {
      zip.repairs().add("The list of content types is missing.");
    }
    links = zip.relationships(part);
    readStrings();
    sheets = listSheets(readContext());
  }

  /** Takes the package over: closing the workbook, or failing to open it, closes the package. */
  public static Workbook open(ZipPackage zip) {
    SharedStrings strings = new SharedStrings();
    try {
      return new XlsxWorkbook(zip, strings);
    } catch (RuntimeException e) {
      try (zip;
          strings) {
        throw e;
      }
    }
  }

  @Override
  public List<Sheet> sheets() {
    return sheets;
  }

  @Override
  public boolean uses1904() {
    return contents.dates() == DateSystem.FROM_1904;
  }

  @Override
  public List<String> repairs() {
    return zip.repairs().list();
  }

  @Override
  public void close() {
    try (zip) {
      strings.close();
    }
  }

  private static String mainPart(ZipPackage zip) {
    String part =
        Relationship.firstPart(zip.relationships(""), "officeDocument").orElse("xl/workbook.xml");
    if (!zip.has(part) && !zip.isRecovered()) {
      throw WorkbookPart.notWorkbook();
    }
    return part;
  }

  /** Where Excel would put a part that the workbook does not link to. */
  private String usualPart(String name) {
    return part.substring(0, part.lastIndexOf('/') + 1) + name;
  }

  /** A missing table is no fault until a cell refers to it. */
  private void readStrings() {
    String table =
        Relationship.firstPart(links, "sharedStrings").orElse(usualPart("sharedStrings.xml"));
    if (zip.has(table)) {
      try (XmlScanner xml = new XmlScanner(zip.read(table), table, zip.repairs())) {
        RichText.readTable(xml, strings);
      }
    }
  }

  private CellContext readContext() {
    CellFormat[] formats = readFormats();
    return new CellContext(
        strings,
        formats == null ? new CellFormat[0] : formats,
        formats == null,
        contents.dates(),
        contents.zeroIsUnsaved(),
        zip.repairs());
  }

  /** Null if the workbook had styles that cannot be read. */
  private CellFormat @Nullable [] readFormats() {
    Optional<String> linked = Relationship.firstPart(links, "styles");
    String styles = linked.orElse(usualPart("styles.xml"));
    if (linked.isEmpty() && !zip.has(styles) && !zip.isRecovered()) {
      return new CellFormat[0];
    }
    try (XmlPart xml = zip.xml(styles)) {
      return Styles.read(xml);
    } catch (UnreadableFileException broken) {
      zip.repairs().add("The styles could not be read; no value depends on them.");
      return null;
    }
  }

  private List<Sheet> listSheets(CellContext context) {
    Map<String, Relationship> linksById = new HashMap<>();
    for (Relationship link : links) {
      linksById.putIfAbsent(link.id(), link);
    }
    Comments comments = new Comments(zip, links);
    Set<String> parts = new HashSet<>();
    List<Sheet> all = new ArrayList<>();
    for (SheetLink tab : contents.tabs()) {
      Relationship link = linksById.get(tab.linkId());
      if (link == null) {
        link = unlinked(tab);
      }
      Sheet.Kind kind =
          link.type().equalsIgnoreCase("worksheet") ? Sheet.Kind.GRID : Sheet.Kind.CHART;
      if (kind == Sheet.Kind.GRID && !parts.add(link.part())) {
        throw ZipPackage.damaged(link.part(), "stands for two sheets");
      }
      all.add(new XlsxSheet(tab.name(), kind, tab.isHidden(), zip, link.part(), context, comments));
    }
    return List.copyOf(all);
  }

  /** Without links, only a lone sheet can be matched to its name for certain. */
  private Relationship unlinked(SheetLink tab) {
    long linkedTabs = contents.tabs().stream().filter(other -> !other.linkId().isEmpty()).count();
    long sheetParts = links.stream().filter(link -> link.type().endsWith("sheet")).count();
    if (tab.linkId().isEmpty() && linkedTabs > 0 && (tab.isHidden() || linkedTabs == sheetParts)) {
      // Excel keeps a tab, and no part, for each macro module of a converted Excel 5 file.
      return new Relationship("", "module", "");
    }
    String only = usualPart("worksheets/sheet1.xml");
    if (contents.tabs().size() > 1 || !zip.has(only)) {
      throw ZipPackage.damaged(part, "does not say where sheet \"" + tab.name() + "\" is");
    }
    zip.repairs().add("The link from the workbook to its one sheet is missing.");
    return new Relationship("", "worksheet", only);
  }
}
