package io.sheetberg.keyed;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.io.Closer;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.workbook.TemporaryFile;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.iceberg.Schema;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of rows by key, and each key's from the newest to the oldest, in bounded memory:
 * sorted runs go to temporary files and are merged. Flink's own sorter needs a task's managed
 * memory, which {@code retract} and {@code replay} do not have.
 */
final class KeySorter implements AutoCloseable {
  static final long RUN_BYTES = 40 << 20;

  /** What the objects around a row's bytes take, and those of each part of its key. */
  private static final int ROW_OVERHEAD = 200;

  private static final int KEY_OVERHEAD = 80;
  private static final int BUFFER_BYTES = 32 << 10;
  private static final RankedRow.Origin[] ORIGINS = RankedRow.Origin.values();

  private final int arity;
  private final long runBytes;
  private final RowDataSerializer serializer;
  private final List<RowData.FieldGetter> keyColumns;
  private final Closer files = Closer.create();
  private final List<Iterator<Item>> runs = new ArrayList<>();
  private final List<Item> waiting = new ArrayList<>();
  private long waitingBytes;

  /** Takes the sorted rows. */
  interface Listener {
    void accept(RankedRow row);

    /** Follows the last row of each key. A row without a key shares it with no other. */
    void endKey();
  }

  private record Item(RankedRow ranked, List<@Nullable Object> key) implements Comparable<Item> {
    private static final Comparator<@Nullable Object> VALUES =
        Comparator.nullsFirst(Item::compareValues);

    @Override
    public int compareTo(Item other) {
      for (int column = 0; column < key.size(); column++) {
        int order = VALUES.compare(key.get(column), other.key.get(column));
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(other.ranked.rank(), ranked.rank());
    }

    /** Flink's value of every type that a column can have is comparable. */
    @SuppressWarnings("unchecked")
    private static int compareValues(Object one, Object other) {
      return ((Comparable<Object>) one).compareTo(other);
    }
  }

  KeySorter(Schema schema, List<String> key, long runBytes) {
    this.arity = schema.columns().size();
    this.runBytes = runBytes;
    this.serializer = new RowDataSerializer(FlinkSchemaUtil.convert(schema));
    this.keyColumns = key.stream().map(column -> TableRows.getter(schema, column)).toList();
  }

  /** The row may be reused afterwards. */
  void add(RowData row, int rank, RankedRow.Origin origin) {
    BinaryRowData copy = serializer.toBinaryRow(row).copy();
    waiting.add(item(new RankedRow(copy, rank, origin)));
    waitingBytes += copy.getSizeInBytes() + ROW_OVERHEAD + (long) KEY_OVERHEAD * keyColumns.size();
    if (waitingBytes > runBytes) {
      try {
        spill();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  void drainTo(List<Listener> listeners) {
    waiting.sort(null);
    runs.add(waiting.iterator());
    List<@Nullable Object> key = null;
    for (Iterator<Item> items = Iterators.mergeSorted(runs, Item::compareTo); items.hasNext(); ) {
      Item item = items.next();
      if (key != null && (!key.equals(item.key()) || key.stream().allMatch(Objects::isNull))) {
        listeners.forEach(Listener::endKey);
      }
      key = item.key();
      listeners.forEach(listener -> listener.accept(item.ranked()));
    }
    if (key != null) {
      listeners.forEach(Listener::endKey);
    }
  }

  @Override
  public void close() {
    try {
      files.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Item item(RankedRow ranked) {
    @Nullable Object[] key = new Object[keyColumns.size()];
    for (int column = 0; column < key.length; column++) {
      key[column] = keyColumns.get(column).getFieldOrNull(ranked.row());
    }
    return new Item(ranked, Arrays.asList(key));
  }

  private void spill() throws IOException {
    TemporaryFile file = TemporaryFile.create();
    files.register(file::close);
    waiting.sort(null);
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(file.path()), BUFFER_BYTES))) {
      for (Item item : waiting) {
        BinaryRowData row = item.ranked().row();
        out.writeInt(row.getSizeInBytes());
        out.write(row.getSegments()[0].getArray(), row.getOffset(), row.getSizeInBytes());
        out.writeInt(item.ranked().rank());
        out.writeByte(Arrays.binarySearch(ORIGINS, item.ranked().origin()));
      }
    }
    DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(Files.newInputStream(file.path()), BUFFER_BYTES));
    runs.add(new Run(files.register(in), waiting.size()));
    waiting.clear();
    waitingBytes = 0;
  }

  /** A sorted run, read back from its file. */
  private final class Run extends AbstractIterator<Item> {
    private final DataInputStream in;
    private int left;

    Run(DataInputStream in, int rows) {
      this.in = in;
      this.left = rows;
    }

    @Override
    protected @Nullable Item computeNext() {
      if (left-- == 0) {
        return endOfData();
      }
      try {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        BinaryRowData row = new BinaryRowData(arity);
        row.pointTo(MemorySegmentFactory.wrap(bytes), 0, bytes.length);
        return item(new RankedRow(row, in.readInt(), ORIGINS[in.readByte()]));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
