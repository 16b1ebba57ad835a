package io.sheetberg.conform.result;

import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.List;

/** The events for the columns of its table that a file lacks. */
public final class MissingColumns {

  /** More get one event together, so that events do not grow as files times columns. */
  private static final int MOST_SINGLY = 10;

  private MissingColumns() {}

  /**
   * An event for each column or, if they are many, one without a column.
   *
   * @param subject begins each message, such as "The file"
   */
  public static List<Event> events(String subject, String table, Collection<String> columns) {
    if (columns.size() > MOST_SINGLY) {
      String message =
          "%s lacks %s columns, so they are null in these rows: %s and others."
              .formatted(
                  subject,
                  columns.size(),
                  String.join(", ", Iterables.limit(columns, MOST_SINGLY)));
      return List.of(CautionKind.COLUMN_MISSING.event(table, null, message));
    }
    return columns.stream()
        .map(
            column ->
                CautionKind.COLUMN_MISSING.event(
                    table,
                    column,
                    subject + " has no column " + column + ", so it is null in these rows."))
        .toList();
  }
}
