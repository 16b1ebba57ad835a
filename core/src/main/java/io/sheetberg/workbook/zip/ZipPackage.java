package io.sheetberg.workbook.zip;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The parts of an xlsx, xlsb or ods file. Names match whatever their case, slashes or leading
 * slash. Several parts may be read at once.
 */
public final class ZipPackage implements AutoCloseable {
  private static final long LARGE_PART_BYTES = 256 << 20;
  private static final String RECOVERED =
      "The zip directory was lost or damaged; the parts were found by their own headers.";

  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new HashMap<>();
  private final Set<String> ambiguous = new HashSet<>();
  private final Repairs repairs = new Repairs();

  private ZipPackage(ZipFile zip) throws IOException {
    this.zip = zip;
    try {
      index();
    } catch (RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  /** Opens a file, which may be deleted at once: the package keeps it open. */
  public static ZipPackage open(Path file) {
    try {
      try {
        return new ZipPackage(new ZipFile(file.toFile(), ISO_8859_1));
      } catch (ZipException | EOFException | IllegalArgumentException damagedDirectory) {
        return recover(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ZipPackage recover(Path file) throws IOException {
    try (TemporaryFile copy = TemporaryFile.create()) {
      ZipRecovery.copyWholeEntries(file, copy.path());
      ZipPackage recovered = new ZipPackage(new ZipFile(copy.path().toFile(), ISO_8859_1));
      recovered.repairs.add(RECOVERED);
      return recovered;
    }
  }

  /** The refusal for a part that cannot be trusted; {@code fault} continues "its part X …". */
  public static UnreadableFileException damaged(String part, String fault) {
    return new UnreadableFileException(
        "The file is damaged: its part "
            + part
            + " "
            + fault
            + ". Send it again, or open it in Excel and save a new copy.");
  }

  /** What had to be worked around. The readers of parts add to it. */
  public Repairs repairs() {
    return repairs;
  }

  /** Whether the directory had to be rebuilt, so that any part may have been lost. */
  public boolean isRecovered() {
    return repairs.list().contains(RECOVERED);
  }

  public boolean has(String part) {
    return entries.containsKey(key(part));
  }

  /** A part's bytes. The read that reaches their end checks their checksum. */
  public InputStream read(String part) {
    ZipEntry entry = entries.get(key(part));
    if (entry == null) {
      throw damaged(part, "is missing or cut short");
    }
    if (ambiguous.contains(key(part))) {
      throw damaged(part, "is there twice, with different content");
    }
    try {
      return new PartStream(zip.getInputStream(entry), entry, part);
    } catch (ZipException e) {
      throw damaged(part, "cannot be unpacked");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public XmlPart xml(String part) {
    return new XmlPart(read(part), part, repairs);
  }

  /**
   * The links from a part, or with "" from the package, to other parts. If they cannot be read
   * there are none, and that is a repair.
   */
  public List<Relationship> relationships(String part) {
    return Relationship.readAll(this, part);
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String key(String name) {
    String key = name.replace('\\', '/').toLowerCase(Locale.ROOT);
    return key.startsWith("/") ? key.substring(1) : key;
  }

  static void checkInflation(long size, long packedSize) {
    if (size > LARGE_PART_BYTES) {
      Limits.INFLATION.check(size / Math.max(1, packedSize));
    }
  }

  private void index() {
    Limits.PARTS.check(zip.size());
    long inflated = 0;
    for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements(); ) {
      ZipEntry entry = all.nextElement();
      long size = Math.max(0, entry.getSize());
      Limits.INFLATED_BYTES.check(size);
      inflated += size;
      Limits.INFLATED_BYTES.check(inflated);
      checkInflation(size, entry.getCompressedSize());
      ZipEntry other = entries.put(key(entry.getName()), entry);
      if (other != null && other.getCrc() != entry.getCrc()) {
        ambiguous.add(key(entry.getName()));
      }
    }
  }
}
