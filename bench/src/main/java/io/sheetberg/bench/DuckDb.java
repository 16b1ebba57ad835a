package io.sheetberg.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** DuckDB in this process, on every core. */
final class DuckDb {
  private DuckDb() {}

  static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
