package io.sheetberg.workbook.zip;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/** Holds a part to the size and checksum that the directory declares, which ZipFile does not. */
final class PartStream extends InputStream {
  private final InputStream inflated;
  private final String part;
  private final long declaredChecksum;
  private final CRC32 checksum = new CRC32();
  private long remaining;

  PartStream(InputStream inflated, ZipEntry entry, String part) {
    this.inflated = inflated;
    this.part = part;
    this.declaredChecksum = entry.getCrc();
    this.remaining = entry.getSize();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count;
    try {
      count = inflated.read(bytes, offset, length);
    } catch (ZipException | EOFException e) {
      throw ZipPackage.damaged(part, "is cut short or cannot be unpacked");
    }
    if (count > 0) {
      checksum.update(bytes, offset, count);
      remaining -= count;
    }
    if (remaining < 0) {
      throw ZipPackage.damaged(part, "is larger than the file declares");
    }
    if ((count < 0 || remaining == 0) && checksum.getValue() != declaredChecksum) {
      throw ZipPackage.damaged(part, "fails its checksum");
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    inflated.close();
  }
}
