package io.sheetberg.parquet;

import io.sheetberg.conform.result.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.FieldMetrics;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.jspecify.annotations.Nullable;

/**
 * An optional, top-level column that is encoded a page at a time. Parquet's own column writer makes
 * half a dozen virtual calls for each value, which cost as much as reading the cell did.
 */
abstract sealed class FlatColumn permits NumberColumn, TextColumn {
  private final String name;
  private final int position;
  private final ColumnDescriptor descriptor;
  private final BitSet nulls = new BitSet(0);
  private int rows;

  /** A page's values, without its nulls. */
  record Encoded(Encoding encoding, BytesInput bytes) {}

  FlatColumn(String name, int position, ColumnDescriptor descriptor) {
    this.name = name;
    this.position = position;
    this.descriptor = descriptor;
  }

  final String name() {
    return name;
  }

  final ColumnDescriptor descriptor() {
    return descriptor;
  }

  final void add(RowData row) {
    if (row.isNullAt(position)) {
      nulls.set(rows);
    } else {
      addValue(row, position);
    }
    rows++;
  }

  final void add(@Nullable Vector vector, int size) {
    if (vector == null) {
      nulls.set(rows, rows + size);
    } else {
      addValues(vector, size);
    }
    rows += size;
  }

  /** Marks a record of the vector that is being added. */
  final void addNull(int record) {
    nulls.set(rows + record);
  }

  final void endPage(PageWriter pages) throws IOException {
    Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
    statistics.incrementNumNulls(nulls.cardinality());
    Encoded values = takeValues(statistics);
    BytesInput levels = levels();
    pages.writePage(
        BytesInput.concat(BytesInput.fromInt((int) levels.size()), levels, values.bytes()),
        rows,
        rows,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        values.encoding());
    nulls.clear();
    rows = 0;
  }

  abstract void addValue(RowData row, int at);

  abstract void addValues(Vector vector, int size);

  /** Encodes and forgets the page's values, and gives the statistics their bounds. */
  abstract Encoded takeValues(Statistics<?> statistics) throws IOException;

  /** The memory that it holds for pages that are not yet written. */
  abstract long heldBytes();

  /** Comes after a row group's last page. */
  void endRowGroup(PageWriter pages) throws IOException {}

  /** What Iceberg needs to know of a file's values beyond Parquet's statistics. */
  Stream<FieldMetrics<?>> metrics(long rowsInFile) {
    return Stream.empty();
  }

  /** Small numbers in Parquet's mix of runs and packed bits. */
  static BytesInput runs(int bitWidth, int[] numbers, int count) throws IOException {
    int bytes = 64 + count * bitWidth / 7;
    // Its buffers are on the heap, so it need not be closed, which would empty them.
    RunLengthBitPackingHybridEncoder encoder =
        new RunLengthBitPackingHybridEncoder(
            bitWidth, bytes, bytes, HeapByteBufferAllocator.getInstance());
    for (int at = 0; at < count; at++) {
      encoder.writeInt(numbers[at]);
    }
    return encoder.toBytes();
  }

  /** Parquet's definition levels: 1 for each value and 0 for each null. */
  private BytesInput levels() throws IOException {
    if (nulls.isEmpty()) {
      // One run: its length, shifted to make room for the mark of a run, and its value.
      return BytesInput.concat(
          BytesInput.fromUnsignedVarInt(rows << 1), BytesInput.from(new byte[] {1}));
    }
    int[] levels = new int[rows];
    Arrays.fill(levels, 1);
    nulls.stream().forEach(row -> levels[row] = 0);
    return runs(1, levels, rows);
  }
}
