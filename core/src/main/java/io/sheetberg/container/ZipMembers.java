package io.sheetberg.container;

import com.google.common.base.Utf8;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ChecksumInputStream;

/** The files in a zip. */
final class ZipMembers {
  /** A zip with one of these parts is a workbook or another document. */
  private static final List<String> DOCUMENT_PARTS =
      List.of(
          "[Content_Types].xml",
          "_rels/.rels",
          "xl/workbook.xml",
          "xl/workbook.bin",
          "mimetype",
          "META-INF/manifest.xml",
          "Index/Document.iwa");

  private ZipMembers() {}

  /** Without its directory, a zip is known by its name: a damaged workbook may yet be recovered. */
  static boolean isArchive(Path file, String name) {
    try (ZipFile zip = open(file)) {
      return DOCUMENT_PARTS.stream().allMatch(part -> zip.getEntry(part) == null);
    } catch (IOException damaged) {
      return name.endsWith(".zip");
    }
  }

  /** What a workbook that is a zip says that it unpacks to; 0 if its directory is damaged. */
  static long declaredSize(Path file) {
    try (ZipFile zip = open(file)) {
      return Collections.list(zip.getEntries()).stream()
          .mapToLong(
              entry -> Math.min(Math.max(entry.getSize(), 0), Limits.INFLATED_BYTES.maximum()))
          .sum();
    } catch (IOException noZip) {
      return 0;
    }
  }

  static void read(Path file, MemberSink members) throws IOException {
    try (ZipFile zip = open(file)) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!entry.isDirectory() && !entry.isUnixSymlink()) {
          members.add(name(entry), () -> bytes(zip, entry));
        }
      }
    }
  }

  private static ZipFile open(Path file) throws IOException {
    return ZipFile.builder().setPath(file).get();
  }

  /** macOS writes UTF-8 without saying so. A name that is not UTF-8 is in the format's default. */
  private static String name(ZipArchiveEntry entry) {
    boolean isDecoded =
        entry.getNameSource() != ZipArchiveEntry.NameSource.NAME
            || Utf8.isWellFormed(entry.getRawName());
    return isDecoded ? entry.getName() : new String(entry.getRawName(), Charset.forName("IBM437"));
  }

  private static InputStream bytes(ZipFile zip, ZipArchiveEntry entry) throws IOException {
    if (!zip.canReadEntryData(entry)) {
      throw new UnreadableFileException(
          entry.getGeneralPurposeBit().usesEncryption()
              ? "The zip protects this file with a password. Zip it without one; a workbook may have a password of its own."
              : "The zip packs this file in an unusual way. Zip it again with the default method.");
    }
    return ChecksumInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .get();
  }
}
