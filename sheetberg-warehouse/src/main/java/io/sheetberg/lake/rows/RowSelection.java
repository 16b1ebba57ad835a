package io.sheetberg.lake.rows;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Sets;
import io.sheetberg.lake.schema.Lineage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;

/**
 * Some rows of a table.
 *
 * @param files the source files whose rows all belong
 * @param partitions for other source files, the {@link #partitionKey keys} of the rows that belong
 * @param partitionBy the columns that make those keys
 */
public record RowSelection(
    @JsonProperty("files") Set<String> files,
    @JsonProperty("partitions") Map<String, Set<String>> partitions,
    @JsonProperty("partitionBy") List<String> partitionBy) {

  public static final RowSelection NONE = of(Set.of());

  static RowSelection of(Set<String> files) {
    return new RowSelection(files, Map.of(), List.of());
  }

  /** Spells a row's values in some columns as one text, whatever partitions its table has. */
  public static Function<RowData, String> partitionKey(Schema schema, List<String> columns) {
    List<RowData.FieldGetter> getters =
        columns.stream().map(column -> TableRows.getter(schema, column)).toList();
    return row -> {
      StringBuilder key = new StringBuilder();
      for (RowData.FieldGetter getter : getters) {
        Object value = getter.getFieldOrNull(row);
        if (value != null) {
          String text = value.toString();
          key.append(text.length()).append(':').append(text);
        }
        key.append('/');
      }
      return key.toString();
    };
  }

  /** These rows, and all those of further source files. */
  public RowSelection plus(Set<String> more) {
    return new RowSelection(Set.copyOf(Sets.union(files, more)), partitions, partitionBy);
  }

  /** Every source file that has a row here. */
  public Set<String> sources() {
    Set<String> sources = new HashSet<>(files);
    sources.addAll(partitions.keySet());
    return sources;
  }

  public Predicate<RowData> matcher(Schema schema) {
    RowData.FieldGetter source = TableRows.getter(schema, Lineage.FILE);
    Function<RowData, String> key = partitionKey(schema, partitionBy);
    return row -> {
      String file = String.valueOf(source.getFieldOrNull(row));
      Set<String> keys = partitions.get(file);
      return files.contains(file) || (keys != null && keys.contains(key.apply(row)));
    };
  }
}
