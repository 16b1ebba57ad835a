package io.sheetberg.lake.rows;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.io.ByteStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Fetches some columns of a remote Parquet file. The copy is a sparse file of the original's size
 * with the footer and those columns' bytes in their places, so a reader of them sees no difference.
 */
final class PartialParquet {
  /** One request brings a small file whole, and the footer of most large ones. */
  private static final int TAIL_BYTES = 64 << 10;

  /** The footer's length and the closing magic number. */
  private static final int TRAILER_BYTES = 8;

  /** Fetching a gap this small costs less than another request. */
  private static final int SMALL_GAP = 32 << 10;

  private static final int PIECE_BYTES = 8 << 20;

  private final SeekableInputStream source;
  private final RandomAccessFile copy;

  private PartialParquet(SeekableInputStream source, RandomAccessFile copy) {
    this.source = source;
    this.copy = copy;
  }

  /**
   * @param fieldIds the Iceberg ids of the top-level columns to fetch
   */
  static void fetch(InputFile file, long size, Set<Integer> fieldIds, Path target)
      throws IOException {
    try (SeekableInputStream source = file.newStream();
        RandomAccessFile copy = new RandomAccessFile(target.toFile(), "rw")) {
      copy.setLength(size);
      copy.write("PAR1".getBytes(StandardCharsets.US_ASCII));
      new PartialParquet(source, copy).fetch(size, fieldIds);
    }
  }

  private void fetch(long size, Set<Integer> fieldIds) throws IOException {
    long tail = Math.max(0, size - TAIL_BYTES);
    transfer(tail, size);
    if (tail == 0) {
      return;
    }
    copy.seek(size - TRAILER_BYTES);
    byte[] footer = new byte[Integer.reverseBytes(copy.readInt())];
    long footerStart = size - TRAILER_BYTES - footer.length;
    transfer(footerStart, tail);
    copy.seek(footerStart);
    copy.readFully(footer);
    RangeSet<Long> wanted =
        ranges(Util.readFileMetaData(new ByteArrayInputStream(footer)), fieldIds);
    for (Range<Long> range : wanted.asRanges()) {
      transfer(range.lowerEndpoint(), Math.min(range.upperEndpoint(), tail));
    }
  }

  private static RangeSet<Long> ranges(FileMetaData footer, Set<Integer> fieldIds) {
    Set<String> names =
        footer.getSchema().stream()
            .filter(field -> field.isSetField_id() && fieldIds.contains(field.getField_id()))
            .map(SchemaElement::getName)
            .collect(Collectors.toSet());
    RangeSet<Long> ranges = TreeRangeSet.create();
    for (RowGroup group : footer.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData column = chunk.getMeta_data();
        if (names.contains(column.getPath_in_schema().get(0))) {
          long dictionary = column.getDictionary_page_offset();
          long data = column.getData_page_offset();
          long start = dictionary > 0 ? Math.min(dictionary, data) : data;
          ranges.add(Range.closed(start, start + column.getTotal_compressed_size() + SMALL_GAP));
          if (column.isSetBloom_filter_offset()) {
            // Only other engines write these, and not all of them record the length.
            long filter = column.getBloom_filter_offset();
            long end =
                column.isSetBloom_filter_length()
                    ? filter + column.getBloom_filter_length()
                    : Long.MAX_VALUE;
            ranges.add(Range.closed(filter, end));
          }
        }
      }
    }
    return ranges;
  }

  private void transfer(long start, long end) throws IOException {
    for (long at = start; at < end; at += PIECE_BYTES) {
      byte[] piece = new byte[(int) Math.min(PIECE_BYTES, end - at)];
      if (source instanceof RangeReadable ranged) {
        ranged.readFully(at, piece);
      } else {
        source.seek(at);
        ByteStreams.readFully(source, piece);
      }
      copy.seek(at);
      copy.write(piece);
    }
  }
}
