package io.sheetberg.parquet;

import com.google.common.primitives.Ints;
import io.sheetberg.conform.result.Vector;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.table.data.RowData;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * A column of strings. As with Parquet's own writer, a row group starts with a dictionary, and goes
 * on in plain encoding if its first page shows few repeats or the dictionary grows too large.
 */
final class TextColumn extends FlatColumn {
  private static final int MOST_DICTIONARY_BYTES = 1 << 20;
  private static final double MOST_DISTINCT_SHARE = 0.8;

  /** The name that version 1 of Parquet's format gives it, which every reader knows. */
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private Dictionary dictionary = new Dictionary();
  private boolean isFirstPage = true;
  private int[] ids = new int[16];
  private int count;

  /** Null while the dictionary is in use. */
  private @Nullable PlainTexts plain;

  TextColumn(String name, int position, ColumnDescriptor descriptor) {
    super(name, position, descriptor);
  }

  @Override
  void addValue(RowData row, int at) {
    String text = row.getString(at).toString();
    if (plain != null) {
      plain.add(text);
    } else {
      makeRoom(1);
      ids[count++] = dictionary.id(text);
    }
  }

  @Override
  void addValues(Vector vector, int size) {
    Vector.Texts texts = (Vector.Texts) vector;
    for (int record = 0; record < size; record++) {
      if (texts.isNull(record)) {
        addNull(record);
      } else if (plain != null) {
        plain.add(Objects.requireNonNull(texts.text(record)));
      }
    }
    if (plain == null) {
      makeRoom(size);
      count = dictionary.addIds(texts, size, ids, count);
    }
  }

  @Override
  Encoded takeValues(Statistics<?> statistics) throws IOException {
    if (isFirstPage && dictionary.size() >= count * MOST_DISTINCT_SHARE) {
      plain = new PlainTexts();
      for (int at = 0; at < count; at++) {
        dictionary.copy(ids[at], plain);
      }
      dictionary = new Dictionary();
    }
    Encoded page = plain == null ? idPage(statistics) : plainPage(plain, statistics);
    if (plain != null || dictionary.encoded().size() > MOST_DICTIONARY_BYTES) {
      plain = new PlainTexts();
    }
    isFirstPage = false;
    count = 0;
    return page;
  }

  @Override
  long heldBytes() {
    return dictionary.heldBytes() + (plain == null ? (long) count * Integer.BYTES : plain.size());
  }

  @Override
  void endRowGroup(PageWriter pages) throws IOException {
    if (dictionary.size() > 0) {
      pages.writeDictionaryPage(
          new DictionaryPage(dictionary.encoded().bytes(), dictionary.size(), DICTIONARY));
    }
    dictionary = new Dictionary();
    plain = null;
    isFirstPage = true;
  }

  private void makeRoom(int more) {
    ids = Ints.ensureCapacity(ids, count + more, count);
  }

  /** The dictionary's bounds may be wide for one page, and are exact for the row group. */
  private Encoded idPage(Statistics<?> statistics) throws IOException {
    if (count > 0) {
      dictionary.encoded().bound(statistics);
    }
    int bitWidth = BytesUtils.getWidthFromMaxInt(dictionary.size() - 1);
    BytesInput header = BytesInput.from(new byte[] {(byte) bitWidth});
    return new Encoded(DICTIONARY, BytesInput.concat(header, runs(bitWidth, ids, count)));
  }

  private static Encoded plainPage(PlainTexts texts, Statistics<?> statistics) {
    texts.bound(statistics);
    return new Encoded(Encoding.PLAIN, texts.bytes());
  }
}
