package io.sheetberg.workbook.zip;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Rebuilds a zip file that has no usable directory from its entries' own headers. An entry counts
 * only if it ends where it should and matches its checksum; the first that does not ends the
 * search.
 */
final class ZipRecovery {
  private ZipRecovery() {}

  static void copyWholeEntries(Path damaged, Path copy) throws IOException {
    int whole = countWholeEntries(damaged);
    if (whole == 0) {
      throw new UnreadableFileException(
          "The file is damaged: no part of the workbook is whole. Send it again.");
    }
    try (ZipInputStream in = open(damaged);
        ZipOutputStream out =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
      out.setLevel(Deflater.BEST_SPEED);
      Set<String> names = new HashSet<>();
      for (int entry = 0; entry < whole; entry++) {
        String name = in.getNextEntry().getName();
        if (!names.add(name)) {
          throw ZipPackage.damaged(name, "is there twice");
        }
        out.putNextEntry(new ZipEntry(name));
        in.transferTo(out);
      }
    } catch (IllegalArgumentException nameTooLong) {
      throw new UnreadableFileException(
          "The file is damaged: a part has no usable name. Send it again.", nameTooLong);
    }
  }

  private static int countWholeEntries(Path damaged) throws IOException {
    int whole = 0;
    long inflated = 0;
    long packed = Files.size(damaged);
    byte[] buffer = new byte[64 << 10];
    try (ZipInputStream in = open(damaged)) {
      while (in.getNextEntry() != null) {
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          inflated += count;
          Limits.INFLATED_BYTES.check(inflated);
          ZipPackage.checkInflation(inflated, packed);
        }
        Limits.PARTS.check(++whole);
      }
      return whole;
    } catch (ZipException | EOFException | IllegalArgumentException firstDamagedEntry) {
      return whole;
    }
  }

  private static ZipInputStream open(Path file) throws IOException {
    return new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)), ISO_8859_1);
  }
}
