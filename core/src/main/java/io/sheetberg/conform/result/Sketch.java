package io.sheetberg.conform.result;

import java.util.Arrays;

/**
 * A sample of a set: the smallest hashes of its distinct members (a bottom-k sketch). Up to the
 * lower of two sketches' largest hashes both are complete, so there they sample their sets alike,
 * and shared members can be counted. Immutable.
 */
public final class Sketch {
  public static final Sketch EMPTY = new Sketch(new int[0], 1);

  private final int[] hashes;
  private final int capacity;

  /** How many members of two sets lie in their common sample, and how many of those are in both. */
  public record Overlap(int own, int other, int shared) {}

  private Sketch(int[] ascending, int capacity) {
    this.hashes = Arrays.copyOf(ascending, Math.min(ascending.length, capacity));
    this.capacity = capacity;
  }

  /** The sketch of distinct hashes in ascending order. It keeps {@code capacity} at most. */
  public static Sketch of(int[] ascending, int capacity) {
    return new Sketch(ascending, capacity);
  }

  /** The set's size, or the capacity if that is smaller. */
  public int size() {
    return hashes.length;
  }

  public int[] hashes() {
    return hashes.clone();
  }

  public Sketch truncatedTo(int smallerCapacity) {
    return new Sketch(hashes, Math.min(capacity, smallerCapacity));
  }

  public Overlap overlap(Sketch other) {
    int limit = Math.min(limit(), other.limit());
    int own = countUpTo(limit);
    int others = other.countUpTo(limit);
    int shared = 0;
    for (int at = 0, otherAt = 0; at < own && otherAt < others; ) {
      int order = Integer.compare(hashes[at], other.hashes[otherAt]);
      at += order <= 0 ? 1 : 0;
      otherAt += order >= 0 ? 1 : 0;
      shared += order == 0 ? 1 : 0;
    }
    return new Overlap(own, others, shared);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Sketch sketch && Arrays.equals(hashes, sketch.hashes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(hashes);
  }

  /** The hash up to which the sketch has every member. */
  private int limit() {
    return hashes.length == capacity ? hashes[capacity - 1] : Integer.MAX_VALUE;
  }

  private int countUpTo(int limit) {
    int place = Arrays.binarySearch(hashes, limit);
    return place >= 0 ? place + 1 : -place - 1;
  }

  /** Takes hashes in any order, with repeats. */
  public static final class Builder {
    private final int capacity;
    private int[] hashes = new int[16];
    private int size;
    private int ceiling = Integer.MAX_VALUE;

    public Builder(int capacity) {
      this.capacity = capacity;
    }

    public void add(int hash) {
      if (hash <= ceiling) {
        if (size == hashes.length) {
          makeRoom();
        }
        hashes[size++] = hash;
      }
    }

    public void add(Sketch sketch) {
      Arrays.stream(sketch.hashes).forEach(this::add);
    }

    public Sketch build() {
      prune();
      return new Sketch(Arrays.copyOf(hashes, size), capacity);
    }

    private void makeRoom() {
      if (size >= 2 * capacity) {
        prune();
      } else {
        hashes = Arrays.copyOf(hashes, 2 * size);
      }
    }

    private void prune() {
      Arrays.sort(hashes, 0, size);
      int distinct = 0;
      for (int at = 0; at < size && distinct < capacity; at++) {
        if (distinct == 0 || hashes[at] != hashes[distinct - 1]) {
          hashes[distinct++] = hashes[at];
        }
      }
      size = distinct;
      if (size == capacity) {
        ceiling = hashes[capacity - 1];
      }
    }
  }
}
