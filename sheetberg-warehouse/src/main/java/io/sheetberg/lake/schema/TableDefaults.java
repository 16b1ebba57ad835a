package io.sheetberg.lake.schema;

import java.util.Map;
import org.apache.iceberg.TableProperties;

/** The properties that a new table gets. An engineer may change them afterwards. */
public final class TableDefaults {
  /** The most rows in a data file of the table, where that is fewer than usual. */
  public static final String FILE_ROWS = "sheetberg.file-rows";

  /** Marks a table whose periods may come from titles. Those of release 0.1 get it on a replay. */
  public static final String READS_TITLES = "sheetberg.reads-titles";

  public static final Map<String, String> PROPERTIES =
      Map.of(
          READS_TITLES,
          "true",
          TableProperties.PARQUET_COMPRESSION,
          "zstd",
          TableProperties.PARQUET_COMPRESSION_LEVEL,
          "1",
          // Whole bounds, so that a correction opens few data files beside its own.
          TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + Lineage.FILE,
          "full",
          TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED,
          "true",
          TableProperties.METADATA_PREVIOUS_VERSIONS_MAX,
          "20",
          TableProperties.MANIFEST_MIN_MERGE_COUNT,
          "16");

  private TableDefaults() {}
}
