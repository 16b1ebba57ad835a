package io.sheetberg.workbook.binary;

import java.io.IOException;
import java.io.InputStream;

/**
 * Buffers a stream for POI's record readers, which ask for a few bytes at a time and take {@link
 * #available} for what is left. The JDK's buffer would take a lock and a system call for each.
 */
final class BufferedBytes extends InputStream {
  private final InputStream in;
  private final byte[] buffer = new byte[32 << 10];
  private int position;
  private int limit;

  BufferedBytes(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    return position < limit || fill() ? buffer[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0 && position == limit && !fill()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(buffer, position, bytes, offset, count);
    position += count;
    return count;
  }

  /** At least a record's header, unless less than that is left. */
  @Override
  public int available() throws IOException {
    if (limit - position < BiffRecords.HEADER_BYTES) {
      fill();
    }
    return limit - position;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean fill() throws IOException {
    int kept = limit - position;
    System.arraycopy(buffer, position, buffer, 0, kept);
    position = 0;
    limit = kept + in.readNBytes(buffer, kept, buffer.length - kept);
    return limit > 0;
  }
}
