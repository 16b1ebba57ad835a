package io.sheetberg.conform.vectors;

/** Hashing for the record loop, where Guava's hashers would cost an object a value. */
public final class Hashes {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  /** Spreads each bit over all 64, as SplitMix64 does. */
  public static long mix(long value) {
    long bits = value + GOLDEN_RATIO;
    bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    return bits ^ bits >>> 31;
  }

  /** For where a collision would lose a record: {@code hashCode} gives "Aa" and "BB" one value. */
  public static long of(String text) {
    long hash = text.length();
    for (int at = 0; at < text.length(); at++) {
      hash = Long.rotateLeft((hash ^ text.charAt(at)) * GOLDEN_RATIO, 29);
    }
    return mix(hash);
  }
}
