package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.conform.vectors.Hashes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The columns that a sheet fills, in 16 bytes each, since a sheet may have thousands.
 *
 * @param packed two numbers for each column, in ascending order of {@link #key}: its key with a
 *     hash of its type, and a MinHash signature of its values in {@link #LANES} lanes
 */
public record ColumnDigests(@JsonProperty("packed") ImmutableLongArray packed) {
  public static final int LANES = 4;
  private static final int LANE_BITS = Long.SIZE / LANES;
  private static final long LANE_MASK = (1L << LANE_BITS) - 1;

  /**
   * What the columns of two sheets have in common.
   *
   * @param shared the keys of those that both fill
   * @param isSubset whether one sheet fills every column of the other
   * @param isIdentical whether both fill the same columns, in the same types
   * @param sharesValues whether each shared column seems to have values that are in both
   */
  public record Overlap(
      List<Integer> shared, boolean isSubset, boolean isIdentical, boolean sharesValues) {}

  public static int key(String name) {
    return (int) Hashes.of(name);
  }

  /**
   * Adds a column.
   *
   * @param smallest the smallest hash in each lane, or {@code Long.MAX_VALUE} for none
   */
  public static void pack(ImmutableLongArray.Builder into, int key, String type, long[] smallest) {
    long signature = 0;
    for (long hash : smallest) {
      signature = signature << LANE_BITS | (hash == Long.MAX_VALUE ? 0 : hash >>> 2 & LANE_MASK);
    }
    into.add((long) key << Integer.SIZE | Integer.toUnsignedLong(type.hashCode())).add(signature);
  }

  public int size() {
    return packed.length() / 2;
  }

  /** The {@link #key} of each column. */
  public Set<Integer> keys() {
    return IntStream.range(0, size()).mapToObj(this::keyAt).collect(Collectors.toSet());
  }

  public Overlap overlap(ColumnDigests other) {
    List<Integer> shared = new ArrayList<>();
    boolean isRetyped = false;
    boolean sharesValues = true;
    for (int at = 0, otherAt = 0; at < size() && otherAt < other.size(); ) {
      int order = Integer.compare(keyAt(at), other.keyAt(otherAt));
      if (order == 0) {
        shared.add(keyAt(at));
        if (packed.get(2 * at) != other.packed.get(2 * otherAt)) {
          isRetyped = true;
        } else {
          sharesValues &= sharesLane(packed.get(2 * at + 1), other.packed.get(2 * otherAt + 1));
        }
      }
      at += order <= 0 ? 1 : 0;
      otherAt += order >= 0 ? 1 : 0;
    }
    boolean isIdentical = !isRetyped && shared.size() == Math.max(size(), other.size());
    boolean isSubset = shared.size() == Math.min(size(), other.size());
    return new Overlap(shared, isSubset, isIdentical, sharesValues);
  }

  private int keyAt(int index) {
    return (int) (packed.get(2 * index) >> Integer.SIZE);
  }

  private static boolean sharesLane(long one, long other) {
    for (int shift = 0; shift < Long.SIZE; shift += LANE_BITS) {
      long lane = one >>> shift & LANE_MASK;
      if (lane != 0 && lane == (other >>> shift & LANE_MASK)) {
        return true;
      }
    }
    return false;
  }
}
