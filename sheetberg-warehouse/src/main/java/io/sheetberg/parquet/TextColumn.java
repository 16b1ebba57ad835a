package io.sheetberg.parquet;

import io.sheetberg.conform.result.Vector;
import io.sheetberg.workbook.TextTable;
import java.io.IOException;
import java.util.Arrays;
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
    addText(row.getString(at).toString());
  }

  @Override
  void addValues(Vector vector, int size) {
    @Nullable String[] texts = ((Vector.Texts) vector).values();
    int[] known = plain == null ? dictionary.knownIds(texts, size) : null;
    for (int record = 0; record < size; record++) {
      String text = texts[record];
      if (text == null) {
        addNull(record);
      } else if (known != null && known[record] != TextTable.ABSENT) {
        addId(known[record]);
      } else {
        addText(text);
      }
    }
  }

  @Override
  Encoded takeValues(Statistics<?> statistics) throws IOException {
    if (isFirstPage && dictionary.size() >= count * MOST_DISTINCT_SHARE) {
      plain = new PlainTexts();
      for (int at = 0; at < count; at++) {
        plain.add(dictionary.text(ids[at]));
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

  private void addText(String text) {
    if (plain != null) {
      plain.add(text);
    } else {
      addId(dictionary.id(text));
    }
  }

  private void addId(int id) {
    if (count == ids.length) {
      ids = Arrays.copyOf(ids, count * 2);
    }
    ids[count++] = id;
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
