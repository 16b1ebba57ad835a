package io.sheetberg.workbook.binary;

import com.google.common.io.ByteSource;
import com.google.common.io.Closer;
import com.google.common.io.FileBackedOutputStream;
import com.google.common.io.MoreFiles;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.ForeignFiles;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** An xls file, from Excel 2 to Excel 2003. What it opens is left to the caller's closer. */
public final class XlsWorkbook {
  private static final int MEMORY_BYTES = 8 << 20;

  private XlsWorkbook() {}

  /** Opens a compound file; empty if what it holds is an encrypted xlsx or xlsb. */
  public static Optional<Workbook> openCompound(Path file, ReadOptions options, Closer resources)
      throws IOException {
    FileBackedOutputStream copy = buffer(resources);
    try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true)) {
      DirectoryNode root = container.getRoot();
      if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
        return Optional.empty();
      }
      // The container serves one reader at a time, and sheets are read side by side.
      try (InputStream stream = root.createDocumentInputStream(workbookEntry(root))) {
        stream.transferTo(copy);
      }
    }
    return Optional.of(open(copy.asByteSource(), options, resources));
  }

  /** Opens records that are in no container, as Excel 4 and many web exports write them. */
  public static Workbook openBare(Path file, ReadOptions options, Closer resources)
      throws IOException {
    return open(MoreFiles.asByteSource(file), options, resources);
  }

  private static String workbookEntry(DirectoryNode root) {
    for (String name : List.of("Workbook", "Book")) {
      if (root.hasEntryCaseInsensitive(name)) {
        return name;
      }
    }
    throw ForeignFiles.refusal(
        root.hasEntryCaseInsensitive("WordDocument")
            ? "a Word document"
            : "an Office file without a workbook in it");
  }

  private static Workbook open(ByteSource stored, ReadOptions options, Closer resources)
      throws IOException {
    FileBackedOutputStream plain = buffer(resources);
    ByteSource stream =
        XlsEncryption.decrypt(stored, options.password(), plain) ? plain.asByteSource() : stored;
    SharedStrings strings = new SharedStrings();
    resources.register(strings::close);
    XlsGlobals globals = XlsGlobals.read(stream, options, strings);
    Repairs repairs = new Repairs();
    List<Sheet> sheets = new ArrayList<>();
    for (XlsTab tab : XlsTab.locate(globals.tabs(), stream, repairs)) {
      sheets.add(sheet(tab, stream, globals));
    }
    return new FileWorkbook(
        sheets, globals.dates() == DateSystem.FROM_1904, repairs::list, () -> {});
  }

  private static Sheet sheet(XlsTab tab, ByteSource stream, XlsGlobals globals) {
    if (!tab.isWorksheet()) {
      return FileSheet.chart(tab.name(), tab.isHidden());
    }
    return new FileSheet(
        tab.name(),
        Sheet.Kind.GRID,
        tab.isHidden(),
        rows -> {
          XlsRowOrder order = new XlsRowOrder(rows);
          tab.walk(stream, order::survey);
          XlsCells cells = new XlsCells(globals, order::add);
          tab.walk(stream, cells::read);
          List<CellRange> merges = cells.finish();
          order.finish();
          return merges;
        },
        comments -> tab.walk(stream, new XlsComments(globals, comments)::read));
  }

  private static FileBackedOutputStream buffer(Closer resources) {
    FileBackedOutputStream buffer = new FileBackedOutputStream(MEMORY_BYTES);
    resources.register(buffer::reset);
    return buffer;
  }
}
