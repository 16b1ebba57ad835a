package io.sheetberg.conform.vectors;

import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;

/** Hashes whole records. The ledger stores these hashes, so the function must not change. */
public final class RecordHashes {
  private RecordHashes() {}

  /** Adds a hash of each record's values, never negative. */
  public static void addTo(Sketch.Builder sketch, RecordBatch batch) {
    // A sum does not depend on the order of the columns, nor on those that are null.
    long[] sums = new long[batch.size()];
    for (Vector vector : batch.vectors()) {
      addTo(sums, vector);
    }
    for (long sum : sums) {
      sketch.add((int) (Hashes.mix(sum) >>> 33));
    }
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
        int code = texts.codes()[record];
        sums[record] += code == TextPool.NULL ? 0 : Hashes.mix(texts.pool().hash(code));
      }
    } else if (vector instanceof Vector.Decimals decimals) {
      for (int record = 0; record < sums.length; record++) {
        Number number = decimals.values()[record];
        sums[record] += number == null ? 0 : Hashes.mix(number.hashCode());
      }
    }
  }
}
