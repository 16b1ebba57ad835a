package io.sheetberg.conform.result;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record that broke a type or a rule.
 *
 * @param column its column in the sheet if it was unpivoted, else 0
 * @param reason its errors in one line
 * @param raw each header's cell as text, in the sheet's order
 */
public record InvalidRecord(
    int row, int column, String reason, List<Violation> errors, Map<String, String> raw) {
  /** One broken rule. A rule on the whole record has no column, cell or value. */
  public record Violation(
      @Nullable String columnName,
      @Nullable String cell,
      @Nullable String value,
      String rule,
      String message) {}
}
