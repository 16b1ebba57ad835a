package io.sheetberg.lake.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.ExpressionParser;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.flink.RowDataWrapper;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * The rows that have certain keys, in a form small enough for an intent. It may take in further
 * keys, but takes in the same ones in every table. That is harmless where the rows that it removes
 * are written again from the rows that it selects.
 *
 * @param bounds an Iceberg expression, in JSON, that holds each column's least and greatest value
 * @param hashes the keys' sorted 64-bit hashes in base64; null for every key within the bounds
 */
public record KeySelection(
    @JsonProperty("columns") List<String> columns,
    @JsonProperty("bounds") String bounds,
    @JsonProperty("hashes") @Nullable String hashes) {

  /** The data files that have a selected row. Only key columns within the bounds are read. */
  public List<FileScanTask> files(Table table) {
    Schema projection = table.schema().select(columns);
    Predicate<RowData> isSelected = matcher(projection);
    List<FileScanTask> files = new ArrayList<>();
    for (FileScanTask task : TableRows.plan(table, ExpressionParser.fromJson(bounds))) {
      boolean[] hasAny = {false};
      TableRows.read(table, task, projection, row -> hasAny[0] = hasAny[0] || isSelected.test(row));
      if (hasAny[0]) {
        files.add(task);
      }
    }
    return files;
  }

  public Predicate<RowData> matcher(Schema schema) {
    Evaluator within = new Evaluator(schema.asStruct(), ExpressionParser.fromJson(bounds));
    RowDataWrapper struct = wrapper(schema);
    if (hashes == null) {
      return row -> within.eval(struct.wrap(row));
    }
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(hashes));
    long[] sorted = new long[bytes.remaining() / Long.BYTES];
    bytes.asLongBuffer().get(sorted);
    Function<RowData, String> key = RowSelection.partitionKey(schema, columns);
    return row ->
        Arrays.binarySearch(sorted, hash(key.apply(row))) >= 0 && within.eval(struct.wrap(row));
  }

  private static long hash(String key) {
    return Hashing.farmHashFingerprint64().hashString(key, UTF_8).asLong();
  }

  private static RowDataWrapper wrapper(Schema schema) {
    return new RowDataWrapper(FlinkSchemaUtil.convert(schema), schema.asStruct());
  }

  /** Gathers the keys of rows. */
  public static final class Builder {
    /** More would make a large intent, and reach most data files within their bounds anyway. */
    private static final int MOST_HASHES = 250_000;

    private final List<String> columns;
    private final RowDataWrapper struct;
    private final Function<RowData, String> key;
    private final List<Range> ranges;
    private final LongStream.Builder hashes = LongStream.builder();
    private long count;

    public Builder(Schema schema, List<String> columns) {
      this.columns = columns;
      this.struct = wrapper(schema);
      this.key = RowSelection.partitionKey(schema, columns);
      this.ranges = columns.stream().map(column -> new Range(schema, column)).toList();
    }

    public void add(RowData row) {
      struct.wrap(row);
      for (Range range : ranges) {
        range.add(struct);
      }
      if (++count <= MOST_HASHES) {
        hashes.add(hash(key.apply(row)));
      }
    }

    public KeySelection build() {
      Expression bounds =
          count == 0
              ? Expressions.alwaysFalse()
              : ranges.stream()
                  .map(Range::expression)
                  .reduce(Expressions.alwaysTrue(), Expressions::and);
      long[] sorted = hashes.build().sorted().toArray();
      ByteBuffer bytes = ByteBuffer.allocate(sorted.length * Long.BYTES);
      bytes.asLongBuffer().put(sorted);
      return new KeySelection(
          columns,
          ExpressionParser.toJson(bounds),
          count > MOST_HASHES ? null : Base64.getEncoder().encodeToString(bytes.array()));
    }
  }

  /** The least and greatest value of one column, as Iceberg holds values. */
  private static final class Range {
    private final String column;
    private final int position;
    private final Class<?> valueClass;
    private final Comparator<Object> order;
    private @Nullable Object least;
    private @Nullable Object greatest;
    private boolean hasNull;

    Range(Schema schema, String column) {
      Type type = schema.findType(column);
      this.column = column;
      this.position = schema.columns().indexOf(schema.findField(column));
      this.valueClass = type.typeId().javaClass();
      this.order = Comparators.forType(type.asPrimitiveType());
    }

    void add(StructLike row) {
      Object value = row.get(position, valueClass);
      if (value == null) {
        hasNull = true;
        return;
      }
      least = least == null || order.compare(value, least) < 0 ? value : least;
      greatest = greatest == null || order.compare(value, greatest) > 0 ? value : greatest;
    }

    Expression expression() {
      return hasNull
          ? Expressions.alwaysTrue()
          : Expressions.and(
              Expressions.greaterThanOrEqual(column, least),
              Expressions.lessThanOrEqual(column, greatest));
    }
  }
}
