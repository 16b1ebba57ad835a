package io.sheetberg.bench;

import org.apache.spark.sql.SparkSession;

/** Loads a folder of workbooks into an Iceberg table. Arguments: folder, warehouse, schema. */
public final class SparkLoad {
  private SparkLoad() {}

  public static void main(String[] arguments) throws Exception {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.log.level", "WARN")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", arguments[1])
            .getOrCreate()) {
      spark
          .read()
          .format("excel")
          .option("header", "true")
          // Without a last column, spark-excel tries all 16,384 on every row.
          .option("dataAddress", "A1:P1048576")
          // The streaming reader, which spark-excel advises for large files.
          .option("maxRowsInMemory", 1000)
          .option("maxByteArraySize", Integer.MAX_VALUE)
          .schema(arguments[2])
          .load(arguments[0])
          .writeTo("lake.db.tall")
          .using("iceberg")
          .create();
    }
  }
}
