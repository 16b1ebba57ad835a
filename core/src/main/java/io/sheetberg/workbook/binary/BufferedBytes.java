package io.sheetberg.workbook.binary;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Buffers a stream that is read a few bytes at a time. The JDK's takes a lock for each read. */
final class BufferedBytes extends InputStream {
  private final InputStream in;
  private final byte[] buffer = new byte[32 << 10];
  private int position;
  private int limit;

  BufferedBytes(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() {
    return position < limit || fill() ? buffer[position++] & 0xFF : -1;
  }

  /** Gives fewer bytes than asked for only at the end of the stream. */
  @Override
  public int read(byte[] bytes, int offset, int length) {
    int done = 0;
    while (done < length && (position < limit || fill())) {
      int count = Math.min(length - done, limit - position);
      System.arraycopy(buffer, position, bytes, offset + done, count);
      position += count;
      done += count;
    }
    return done == 0 && length > 0 ? -1 : done;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean fill() {
    try {
      limit = in.readNBytes(buffer, 0, buffer.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    position = 0;
    return limit > 0;
  }
}
