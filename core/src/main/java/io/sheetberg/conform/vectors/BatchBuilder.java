package io.sheetberg.conform.vectors;

import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.Target;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Fills one batch after another for a target and hands them on. */
public final class BatchBuilder {
  /** Few enough that a batch's texts are still in the processor's cache when it is written. */
  private static final int MOST_RECORDS = 1024;

  private static final int MOST_CELLS = 1 << 16;

  /** Long texts end a batch early, so that its size in memory has a bound too. */
  public static final int MOST_CHARACTERS = 1 << 21;

  private final List<VectorBuilder> vectors;
  private final List<VectorBuilder> unstored = new ArrayList<>();
  private final int capacity;
  private final Consumer<RecordBatch> consumer;
  private int[] rows = {};
  private int[] columns = {};
  private Target target;
  private Map<Integer, Map<String, String>> unread = new HashMap<>();
  private int size;
  private long characters;

  public BatchBuilder(
      Target target, List<VectorBuilder> vectors, int capacity, Consumer<RecordBatch> consumer) {
    this.target = target;
    this.vectors = vectors;
    this.capacity = capacity;
    this.consumer = consumer;
  }

  /** How many records of this width make a batch. */
  public static int capacity(int width) {
    return Math.min(MOST_RECORDS, MOST_CELLS / Math.max(width, 1) + 1);
  }

  /** Adds a vector that only rules read, and that starts anew with each batch. */
  public void addUnstored(VectorBuilder vector) {
    unstored.add(vector);
  }

  /**
   * The place in the vectors for a record. Its texts stay in their pools even if it is not kept.
   */
  public int next(Row record) {
    if (characters > MOST_CHARACTERS) {
      flush();
    }
    characters += record.characters() + record.size();
    if (rows.length == 0) {
      rows = new int[capacity];
      columns = new int[target.unpivoted() ? capacity : 0];
      vectors.forEach(vector -> vector.start(capacity));
      unstored.forEach(vector -> vector.start(capacity));
    }
    return size;
  }

  /** The target of the latest batch, which has {@code source_unread} once a record needs it. */
  public Target target() {
    return target;
  }

  /** Gives the record at {@link #next} its {@code source_unread}. */
  public void setUnread(Map<String, String> texts) {
    target = target.hasUnread() ? target : target.withUnread();
    unread.put(size, texts);
  }

  /** Keeps the record at {@link #next}. */
  public void add(int row, int column) {
    rows[size] = row;
    if (columns.length > 0) {
      columns[size] = column;
    }
    if (++size == capacity) {
      flush();
    }
  }

  public void flush() {
    if (size > 0) {
      List<Vector> filled = vectors.stream().map(VectorBuilder::vector).toList();
      consumer.accept(new RecordBatch(target, size, rows, columns, filled, unread));
      unread = new HashMap<>();
    }
    rows = new int[0];
    size = 0;
    characters = 0;
  }
}
