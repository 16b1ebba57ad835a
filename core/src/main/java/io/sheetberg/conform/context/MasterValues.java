package io.sheetberg.conform.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The values of a master table's column, as hashes: 8 bytes a value, whatever its length. Against a
 * million values, the odds that an unknown one passes are one in 18 trillion.
 */
public final class MasterValues {
  /** The rule that a value outside them breaks. */
  public static final String RULE = "references";

  private final long[] hashes;

  public MasterValues(LongStream hashes) {
    this.hashes = hashes.toArray();
    Arrays.sort(this.hashes);
  }

  /**
   * One text for a value, whatever its column's type: a master table without a contract may have
   * guessed {@code 12} to be a number, where the files that refer to it declare a string.
   */
  public static String spell(Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return spell(BigDecimal.valueOf(number));
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    return value instanceof Instant ? value.toString().replace("T00:00:00Z", "") : value.toString();
  }

  public static long hash(String spelling) {
    return Hashing.farmHashFingerprint64().hashString(spelling, UTF_8).asLong();
  }

  public boolean contains(String spelling) {
    return Arrays.binarySearch(hashes, hash(spelling)) >= 0;
  }

  public boolean isEmpty() {
    return hashes.length == 0;
  }
}
