package io.sheetberg.conform.result;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some thousands of typed records, column by column. Never changed once handed to a {@link
 * SheetSink}, which may keep it. Arrays may be longer than {@code size}.
 *
 * @param sourceColumns each record's column in the sheet; empty unless the target is unpivoted
 * @param vectors one for each of the target's columns
 */
public record RecordBatch(
    Target target, int size, int[] sourceRows, int[] sourceColumns, List<Vector> vectors) {
  /** A value as text: a number in plain digits, a date in ISO 8601. */
  public @Nullable String text(int column, int record) {
    Vector vector = vectors.get(column);
    if (vector instanceof Vector.Texts texts) {
      return texts.values()[record];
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
