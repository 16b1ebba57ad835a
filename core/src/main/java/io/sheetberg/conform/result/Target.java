package io.sheetberg.conform.result;

import io.sheetberg.values.Names;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the records of one table on a sheet go.
 *
 * @param table the table's full name, such as {@code loans} or {@code loans_raw}
 * @param period the records' {@code source_period}
 * @param columns the business columns; a column with no type yet is left out
 * @param unpivoted whether records carry a {@code source_column}
 * @param hasUnread whether records carry a {@code source_unread}
 * @param choice what decided the table's name; null if a contract did
 */
public record Target(
    String table,
    @Nullable String period,
    List<BusinessColumn> columns,
    boolean unpivoted,
    boolean hasUnread,
    @Nullable TableChoice choice) {
  public Target(
      String table, @Nullable String period, List<BusinessColumn> columns, boolean unpivoted) {
    this(table, period, columns, unpivoted, false, null);
  }

  public Target withUnread() {
    return new Target(table, period, columns, unpivoted, true, choice);
  }

  /**
   * Whether the table and its columns would get these names now.
   *
   * @param columnsOf gives the columns of a table, and none if there is no such table
   */
  public boolean hasCurrentNames(Function<String, Set<String>> columnsOf) {
    if (choice != null && !choice.table(columnsOf).equals(table)) {
      return false;
    }
    List<String> names = columns.stream().map(BusinessColumn::name).toList();
    return Names.asSpeltIn(names, columnsOf.apply(table)).equals(names);
  }
}
