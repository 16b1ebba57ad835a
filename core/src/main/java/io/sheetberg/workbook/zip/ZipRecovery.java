package io.sheetberg.workbook.zip;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a zip file that has no usable directory from its entries' own headers. An entry counts
 * only if it matches its checksum; the first that does not ends the search.
 *
 * <p>Commons Compress reads the entries, since the JDK's ZipInputStream stops at the 64-bit
 * trailers of streaming writers. It cannot do the rest: its ZipFile refuses a file without a
 * directory, and its stream checks no checksum, so it would pass damaged cells on as good ones.
 */
final class ZipRecovery {
  private static final int LONGEST_NAME = 500;

  /** A checksum that follows an entry's bytes is known only once the reader has moved on. */
  private record Unpacked(ZipEntry entry, long checksum) {
    boolean isWhole() {
      return entry.getCrc() == checksum;
    }
  }

  private ZipRecovery() {}

  static void copyWholeEntries(Path damaged, Path copy) throws IOException {
    long whole = countWholeEntries(damaged);
    if (whole == 0) {
      throw new UnreadableFileException(
          "The file is damaged: no part of the workbook is whole. Send it again.");
    }
    try (ZipArchiveInputStream in = open(damaged);
        ZipOutputStream out =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
      out.setLevel(Deflater.BEST_SPEED);
      Set<String> names = new HashSet<>();
      for (long entry = 0; entry < whole; entry++) {
        String name = in.getNextEntry().getName();
        if (!names.add(name)) {
          throw ZipPackage.damaged(name, "is there twice");
        }
        out.putNextEntry(new ZipEntry(name));
        in.transferTo(out);
      }
    }
  }

  private static long countWholeEntries(Path damaged) throws IOException {
    List<Unpacked> entries = new ArrayList<>();
    long inflated = 0;
    long packed = Files.size(damaged);
    byte[] buffer = new byte[64 << 10];
    ZipArchiveInputStream in = open(damaged);
    try (in) {
      for (ZipEntry entry = in.getNextEntry(); isPlausible(entry); entry = in.getNextEntry()) {
        CRC32 checksum = new CRC32();
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          checksum.update(buffer, 0, count);
          inflated += count;
          Limits.INFLATED_BYTES.check(inflated);
          ZipPackage.checkInflation(inflated, packed);
        }
        // The padding that Excel puts here would otherwise be held for every entry.
        entry.setExtra(new byte[0]);
        entries.add(new Unpacked(entry, checksum.getValue()));
        Limits.PARTS.check(entries.size());
      }
    } catch (IOException | IllegalArgumentException firstDamage) {
      // The entries before it stand.
    }
    return entries.stream().takeWhile(Unpacked::isWhole).count();
  }

  private static boolean isPlausible(@Nullable ZipEntry entry) {
    return entry != null && entry.getName().length() <= LONGEST_NAME;
  }

  /** The disk's faults pass unchecked, so that every IOException is the file's. */
  private static ZipArchiveInputStream open(Path file) throws IOException {
    InputStream disk =
        new ProxyInputStream(Files.newInputStream(file)) {
          @Override
          protected void handleIOException(IOException fault) {
            throw new UncheckedIOException(fault);
          }
        };
    return new ZipArchiveInputStream(new BufferedInputStream(disk), ISO_8859_1.name(), false);
  }
}
