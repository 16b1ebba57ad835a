package io.sheetberg.conform.result;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some thousands of typed records, column by column. Never changed once handed to a {@link
 * SheetSink}, which may keep it. Arrays may be longer than {@code size}.
 *
 * @param sourceColumns each record's column in the sheet; empty unless the target is unpivoted
 * @param vectors one for each of the target's columns
 * @param unread by the index of each record that has any, the texts of the cells that do not fit
 *     their columns, by column
 */
public record RecordBatch(
    Target target,
    int size,
    int[] sourceRows,
    int[] sourceColumns,
    List<Vector> vectors,
    Map<Integer, Map<String, String>> unread) {
  /** A batch of some of the records, given by their indexes. */
  public RecordBatch select(int[] records) {
    Map<Integer, Map<String, String>> kept = new HashMap<>();
    for (int at = 0; at < records.length && !unread.isEmpty(); at++) {
      Map<String, String> texts = unread.get(records[at]);
      if (texts != null) {
        kept.put(at, texts);
      }
    }
    return new RecordBatch(
        target,
        records.length,
        Arrays.stream(records).map(record -> sourceRows[record]).toArray(),
        target.unpivoted()
            ? Arrays.stream(records).map(record -> sourceColumns[record]).toArray()
            : sourceColumns,
        vectors.stream().map(vector -> vector.select(records)).toList(),
        kept);
  }

  /** A value as text: a number in plain digits, a date in ISO 8601. */
  public @Nullable String text(int column, int record) {
    Vector vector = vectors.get(column);
    if (vector instanceof Vector.Texts texts) {
      return texts.text(record);
    }
    if (vector instanceof Vector.Decimals decimals) {
      BigDecimal value = decimals.values()[record];
      return value == null ? null : value.toPlainString();
    }
    long bits = ((Vector.Longs) vector).values()[record];
    return vector.isNull(record)
        ? null
        : Vector.Longs.spell(target.columns().get(column).type(), bits);
  }
}
