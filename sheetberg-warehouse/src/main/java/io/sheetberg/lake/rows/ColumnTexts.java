package io.sheetberg.lake.rows;

import io.sheetberg.conform.context.MasterValues;
import io.sheetberg.lake.schema.Lineage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Reads a few columns of a table, with each value as {@link MasterValues#spell} spells it. */
public final class ColumnTexts {
  private ColumnTexts() {}

  /**
   * Hands over each row.
   *
   * @param filter picks data files, which are read whole
   * @param columns one that the table lacks is null
   */
  public static void read(
      Table table, Expression filter, List<String> columns, Consumer<List<@Nullable String>> rows) {
    TableRows.plan(table, filter).forEach(task -> read(table, task, columns, rows));
  }

  /** Hands over each row of one data file. */
  public static void read(
      Table table, FileScanTask task, List<String> columns, Consumer<List<@Nullable String>> rows) {
    List<String> selected = new ArrayList<>(columns);
    selected.add(Lineage.FILE);
    Schema projection = table.schema().select(selected);
    List<Function<RowData, @Nullable String>> getters =
        columns.stream().map(column -> getter(projection, column)).toList();
    TableRows.read(
        table,
        task,
        projection,
        row -> {
          @Nullable String[] texts = new String[getters.size()];
          for (int column = 0; column < texts.length; column++) {
            texts[column] = getters.get(column).apply(row);
          }
          rows.accept(Arrays.asList(texts));
        });
  }

  private static Function<RowData, @Nullable String> getter(Schema schema, String column) {
    RowData.FieldGetter getter = TableRows.getter(schema, column);
    boolean isDate = Types.DateType.get().equals(schema.findType(column));
    return row -> {
      Object value = getter.getFieldOrNull(row);
      return value == null ? null : MasterValues.spell(isDate ? midnight(value) : plain(value));
    };
  }

  private static Instant midnight(Object day) {
    return LocalDate.ofEpochDay((Integer) day).atStartOfDay(ZoneOffset.UTC).toInstant();
  }

  private static Object plain(Object value) {
    if (value instanceof DecimalData decimal) {
      return decimal.toBigDecimal();
    }
    return value instanceof TimestampData time ? time.toInstant() : value;
  }
}
