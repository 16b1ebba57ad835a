package io.sheetberg.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A count of rows and a sum of their hashes, by which whole loads are shown to agree. */
record Checksum(String columns) {
  String of(Site site, String table) throws IOException, InterruptedException {
    return site.sql(query(table));
  }

  /** Of a peer's Parquet or CSV files. */
  String ofFiles(String glob) throws SQLException {
    try (Connection duckdb = DuckDb.connect();
        Statement statement = duckdb.createStatement();
        ResultSet result = statement.executeQuery(query(DuckDb.literal(glob)))) {
      result.next();
      return result.getString(1);
    }
  }

  private String query(String from) {
    return "select count(*) || ' rows with checksum ' || sum(hash(%s)) from %s"
        .formatted(columns, from);
  }
}
