package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Eight bytes at a time, the first in the lowest place. A loop over single bytes would mispredict
 * its end once for nearly every value. Arrays need {@link Long#BYTES} spare bytes at their end.
 */
final class ByteWords {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = EACH_BYTE << 7;

  private ByteWords() {}

  /** The word that starts with some ASCII text and has zeros after it. */
  static long of(String text) {
    return load(Arrays.copyOf(text.getBytes(US_ASCII), Long.BYTES), 0);
  }

  static long load(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static void store(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** The bits of the first bytes, from one to eight. */
  static long mask(int count) {
    return -1L >>> (Long.SIZE - Byte.SIZE * count);
  }

  /** How many bytes come before the first "<", "&", control character or {@code stop}. */
  static int plainBytes(long word, int stop) {
    // Subtracting sets the high bit of a byte that was zero, or below a space.
    long found =
        ((word ^ ('<' * EACH_BYTE)) - EACH_BYTE)
            | ((word ^ ('&' * EACH_BYTE)) - EACH_BYTE)
            | ((word ^ (stop * EACH_BYTE)) - EACH_BYTE)
            | (word - ' ' * EACH_BYTE);
    return Long.numberOfTrailingZeros(found & ~word & HIGH_BITS) >>> 3;
  }

  /** How many bytes come before the first that is no digit. */
  static int digits(long word) {
    long values = word ^ ('0' * EACH_BYTE);
    return Long.numberOfTrailingZeros(((values + (0x80 - 10) * EACH_BYTE) | values) & HIGH_BITS)
        >>> 3;
  }

  /** The number that the first {@code count} bytes spell: from one to eight digits. */
  static int value(long word, int count) {
    long digits = (word & (0x0F * EACH_BYTE)) << (Long.SIZE - Byte.SIZE * count);
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (int) (fours * 10_000 + (fours >>> 32));
  }
}
