package io.sheetberg.report;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sheetberg.report.AuditReader.Fault;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.formats.Workbooks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A sender's own xlsx, xlsm or xls with its bad cells marked. */
final class MarkedCopy {
  /** POI's object model takes about a kilobyte a cell, and its comments slow as they add up. */
  private static final int MOST_FAULTS = 1000;

  private static final long MOST_BYTES = 16 << 20;

  /** What an encrypted workbook may unpack to, as a multiple of its size. */
  private static final int INFLATION = 10;

  private MarkedCopy() {}

  /** False if the file cannot carry marks, or would not come out of it the same. */
  static boolean write(Path original, @Nullable String password, List<Fault> faults, Path copy)
      throws IOException {
    try {
      if (faults.size() > MOST_FAULTS || !fitsInMemory(original, password)) {
        return false;
      }

      return mark(original, password, faults, copy)
          && content(original, password).equals(content(copy, password));
    } catch (IOException | RuntimeException e) {
      // POI refuses much that Sheetberg reads (xlsb, ods, damage), each with its own exception.
      LoggerFactory.getLogger(MarkedCopy.class).info("Cannot mark {}", faults.get(0).file(), e);
      return false;
    }
  }

  private static boolean fitsInMemory(Path file, @Nullable String password) throws IOException {
    FileMagic format = FileMagic.valueOf(file.toFile());
    if (format == FileMagic.OOXML) {
      try (ZipFile zip = new ZipFile(file.toFile())) {
        return zip.stream().mapToLong(ZipEntry::getSize).sum() <= MOST_BYTES;
      }
    }
    return format == FileMagic.OLE2
        && Files.size(file) * (password == null ? 1 : INFLATION) <= MOST_BYTES;
  }

  private static boolean mark(
      Path original, @Nullable String password, List<Fault> faults, Path copy) throws IOException {
    Map<String, List<Fault>> bySheet = faults.stream().collect(Collectors.groupingBy(Fault::sheet));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (InputStream in = Files.newInputStream(original);
        Workbook book = WorkbookFactory.create(in, password)) {
      // An xls has only weak ciphers to offer, so a locked one gets a list instead.
      if (password != null && !(book instanceof XSSFWorkbook)) {
        return false;
      }
      for (Sheet sheet : book) {
        SheetMarks marks = new SheetMarks(sheet);
        marks.clear();
        marks.mark(bySheet.getOrDefault(sheet.getSheetName(), List.of()));
        bySheet.remove(sheet.getSheetName());
      }
      book.write(bytes);
    }
    PasswordProtection.write(bytes.toByteArray(), password, copy);
    return bySheet.isEmpty();
  }

  /** A hash of all that loading reads of a file, apart from our own comments. */
  private static HashCode content(Path file, @Nullable String password) {
    Hasher hasher = Hashing.murmur3_128().newHasher();

    try (io.sheetberg.workbook.Workbook workbook =
        Workbooks.open(file, new ReadOptions(null, password))) {
      for (io.sheetberg.workbook.Sheet sheet : workbook.sheets()) {
        Set<String> rest = new TreeSet<>(Set.of(sheet.name() + sheet.isHidden()));
        sheet.read(row -> hash(row, hasher)).forEach(merge -> rest.add(merge.toString()));
        sheet.comments(
            comment -> {
              if (!comment.author().equals(Comment.OWN_AUTHOR)) {
                rest.add(comment.toString());
              }
            });
        rest.forEach(hasher::putUnencodedChars);
      }
    }
    return hasher.hash();
  }

  private static void hash(Row row, Hasher hasher) {
    for (int cell = 0; cell < row.size(); cell++) {
      hasher
          .putInt(row.rowNumber())
          .putInt(row.column(cell))
          .putInt(row.type(cell).ordinal())
          .putInt(row.style(cell).hashCode())
          .putUnencodedChars(row.asText(cell));
    }
  }
}
