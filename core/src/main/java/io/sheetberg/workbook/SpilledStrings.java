package io.sheetberg.workbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Texts in a private temporary file, in blocks. A block holds a run of texts and then where each of
 * them ends. Cells mostly use texts in the table's order, so a small cache serves most reads.
 */
final class SpilledStrings {
  private static final int BLOCK_BYTES = 4 << 10;
  private static final int CACHED_BLOCKS = 512;

  private record Block(int number, int firstText, int textCount, byte[] bytes) {
    boolean holds(int index) {
      return index >= firstText && index - firstText < textCount;
    }

    String text(int index) {
      ByteBuffer ends = ByteBuffer.wrap(bytes);
      int endAt = bytes.length - (firstText + textCount - index) * Integer.BYTES;
      int start = index == firstText ? 0 : ends.getInt(endAt - Integer.BYTES);
      return new String(bytes, start, ends.getInt(endAt) - start, UTF_8);
    }
  }

  private final FileChannel file;

  // Threads share these without a lock: a block never changes, and a lost write costs one read.
  private final @Nullable Block[] cache = new Block[CACHED_BLOCKS];
  private @Nullable Block latest;

  // For each block in the file and then the open one.
  private int[] firstTexts = new int[64];
  private long[] positions = new long[64];
  private int writtenBlocks;

  private byte[] openBytes = new byte[2 * BLOCK_BYTES];
  private final int[] openEnds = new int[BLOCK_BYTES / Integer.BYTES + 1];
  private int openCount;

  SpilledStrings() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile("sheetberg-", ".strings"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int start = openEnds[openCount];
    if (start + bytes.length > openBytes.length) {
      openBytes = Arrays.copyOf(openBytes, start + bytes.length);
    }
    System.arraycopy(bytes, 0, openBytes, start, bytes.length);
    openEnds[++openCount] = start + bytes.length;
    if (openEnds[openCount] + openCount * Integer.BYTES >= BLOCK_BYTES) {
      writeBlock();
    }
  }

  String read(int index) {
    int open = index - firstTexts[writtenBlocks];
    if (open >= 0) {
      return new String(openBytes, openEnds[open], openEnds[open + 1] - openEnds[open], UTF_8);
    }
    Block block = latest;
    if (block == null || !block.holds(index)) {
      int found = Arrays.binarySearch(firstTexts, 0, writtenBlocks, index);
      block = block(found >= 0 ? found : -found - 2);
      latest = block;
    }
    return block.text(index);
  }

  void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeBlock() {
    ByteBuffer bytes = ByteBuffer.allocate(openEnds[openCount] + openCount * Integer.BYTES);
    bytes.put(openBytes, 0, openEnds[openCount]).asIntBuffer().put(openEnds, 1, openCount);
    try {
      for (bytes.rewind(); bytes.hasRemaining(); ) {
        file.write(bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (++writtenBlocks == positions.length) {
      positions = Arrays.copyOf(positions, writtenBlocks * 2);
      firstTexts = Arrays.copyOf(firstTexts, writtenBlocks * 2);
    }
    positions[writtenBlocks] = positions[writtenBlocks - 1] + bytes.capacity();
    firstTexts[writtenBlocks] = firstTexts[writtenBlocks - 1] + openCount;
    openCount = 0;
  }

  private Block block(int number) {
    Block cached = cache[number % CACHED_BLOCKS];
    if (cached != null && cached.number() == number) {
      return cached;
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) (positions[number + 1] - positions[number]));
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, positions[number] + bytes.position()) < 0) {
          throw new EOFException("The temporary file of shared strings is cut short");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Block block =
        new Block(
            number, firstTexts[number], firstTexts[number + 1] - firstTexts[number], bytes.array());
    if (bytes.capacity() <= 4 * BLOCK_BYTES) {
      cache[number % CACHED_BLOCKS] = block;
    }
    return block;
  }
}
