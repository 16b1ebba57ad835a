package io.sheetberg.ledger;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.sheetberg.conform.result.SheetResult;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The smallest hashes of a table's distinct records. Below the smaller of two sketches' largest
 * hashes, both are complete: an even sample of both tables, in which repeats can be counted.
 */
public final class Sketch {
  /** Kept in the ledger. A file that is being decided brings more, to find a small table in it. */
  private static final int STORED = 128;

  private static final int BROUGHT = SheetResult.SKETCH_SIZE;
  private static final int FEWEST_RECORDS = 10;
  private static final int FEWEST_SHARED = 3;

  private final int[] hashes;

  private Sketch(int[] ascending, int most) {
    this.hashes = Arrays.copyOf(ascending, Math.min(ascending.length, most));
  }

  public static Sketch of(int[] ascending) {
    return new Sketch(ascending, BROUGHT);
  }

  @JsonCreator
  static Sketch read(byte[] bytes) {
    int[] hashes = new int[bytes.length / Integer.BYTES];
    ByteBuffer.wrap(bytes).asIntBuffer().get(hashes);
    return of(hashes);
  }

  @JsonValue
  byte[] bytes() {
    ByteBuffer bytes = ByteBuffer.allocate(hashes.length * Integer.BYTES);
    bytes.asIntBuffer().put(hashes);
    return bytes.array();
  }

  Sketch stored() {
    return new Sketch(hashes, STORED);
  }

  int[] smallest(int count) {
    return Arrays.copyOf(hashes, Math.min(count, hashes.length));
  }

  /** Whether over half of one table's records, ten or more, are in the other. */
  public boolean overlaps(Sketch other) {
    int limit = Math.min(limit(), other.limit());
    int own = 0;
    int others = 0;
    int shared = 0;
    while (hasAt(own, limit) || other.hasAt(others, limit)) {
      int order =
          !hasAt(own, limit)
              ? 1
              : !other.hasAt(others, limit)
                  ? -1
                  : Integer.compare(hashes[own], other.hashes[others]);
      own += order <= 0 ? 1 : 0;
      others += order >= 0 ? 1 : 0;
      shared += order == 0 ? 1 : 0;
    }
    return shared >= FEWEST_SHARED && (isMostly(shared, own) || other.isMostly(shared, others));
  }

  private boolean isMostly(int shared, int sampled) {
    return hashes.length >= FEWEST_RECORDS && shared * 2 > sampled;
  }

  private boolean hasAt(int index, int limit) {
    return index < hashes.length && hashes[index] <= limit;
  }

  private int limit() {
    boolean mayBeCut = hashes.length == STORED || hashes.length == BROUGHT;
    return mayBeCut ? hashes[hashes.length - 1] : Integer.MAX_VALUE;
  }
}
