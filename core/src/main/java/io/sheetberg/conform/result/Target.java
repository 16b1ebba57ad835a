package io.sheetberg.conform.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the records of one table on a sheet go.
 *
 * @param table the table's full name, such as {@code loans} or {@code loans_raw}
 * @param period the records' {@code source_period}
 * @param columns the business columns; a column with no type yet is left out
 * @param unpivoted whether records carry a {@code source_column}
 * @param hasUnread whether records carry a {@code source_unread}
 */
public record Target(
    String table,
    @Nullable String period,
    List<BusinessColumn> columns,
    boolean unpivoted,
    boolean hasUnread) {
  public Target(
      String table, @Nullable String period, List<BusinessColumn> columns, boolean unpivoted) {
    this(table, period, columns, unpivoted, false);
  }

  public Target withUnread() {
    return new Target(table, period, columns, unpivoted, true);
  }
}
