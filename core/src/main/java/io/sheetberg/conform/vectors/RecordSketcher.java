package io.sheetberg.conform.vectors;

import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Vector;
import java.util.Arrays;

/** The smallest distinct hashes of a table's records; see {@link SheetResult#sketch}. */
public final class RecordSketcher {
  private static final int SIZE = SheetResult.SKETCH_SIZE;

  private int[] hashes = new int[0];
  private int size;
  private int ceiling = Integer.MAX_VALUE;

  public void add(RecordBatch batch) {
    // A sum does not depend on the order of the columns, nor on those that are null.
    long[] sums = new long[batch.size()];
    for (Vector vector : batch.vectors()) {
      addTo(sums, vector);
    }
    hashes = Arrays.copyOf(hashes, Math.max(hashes.length, size + sums.length));
    for (long sum : sums) {
      int hash = (int) (Hashes.mix(sum) >>> 33);
      if (hash <= ceiling) {
        hashes[size++] = hash;
      }
    }
    if (size > 2 * SIZE) {
      prune();
    }
  }

  public int[] hashes() {
    prune();
    return Arrays.copyOf(hashes, size);
  }

  private static void addTo(long[] sums, Vector vector) {
    if (vector instanceof Vector.Longs longs) {
      long[] values = longs.values();
      boolean[] present = longs.present();
      for (int record = 0; record < sums.length; record++) {
        sums[record] += present[record] ? Hashes.mix(values[record]) : 0;
      }
    } else if (vector instanceof Vector.Texts texts) {
      for (int record = 0; record < sums.length; record++) {
        String text = texts.values()[record];
        sums[record] += text == null ? 0 : Hashes.mix(text.hashCode());
      }
    } else if (vector instanceof Vector.Decimals decimals) {
      for (int record = 0; record < sums.length; record++) {
        Number number = decimals.values()[record];
        sums[record] += number == null ? 0 : Hashes.mix(number.hashCode());
      }
    }
  }

  private void prune() {
    Arrays.sort(hashes, 0, size);
    int distinct = 0;
    for (int at = 0; at < size && distinct < SIZE; at++) {
      if (distinct == 0 || hashes[at] != hashes[distinct - 1]) {
        hashes[distinct++] = hashes[at];
      }
    }
    size = distinct;
    if (size == SIZE) {
      ceiling = hashes[SIZE - 1];
    }
  }
}
