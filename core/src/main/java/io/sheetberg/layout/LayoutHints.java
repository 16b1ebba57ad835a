package io.sheetberg.layout;

import io.sheetberg.values.DecimalMark;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a contract says about a sheet's layout.
 *
 * @param headerRows the header's rows in rising order, or empty to find them
 * @param levels how many of the header's levels it names, or 0
 * @param expectedHeader whether a cell's text is a header that the contract expects; a number never
 *     anchors the search
 * @param total whether a row's label makes it a total
 * @param record whether a row's label makes it a record; this goes before {@code total}
 * @param localMark the decimal mark of the configured locale, if there is one
 */
public record LayoutHints(
    List<Integer> headerRows,
    int levels,
    Predicate<String> expectedHeader,
    Predicate<String> total,
    Predicate<String> record,
    @Nullable DecimalMark localMark) {
  public static final LayoutHints NONE =
      new LayoutHints(List.of(), 0, text -> false, text -> false, text -> false, null);

  /** The same hints under a locale. */
  public LayoutHints withMark(@Nullable DecimalMark mark) {
    return new LayoutHints(headerRows, levels, expectedHeader, total, record, mark);
  }

  public boolean expectsHeaders() {
    return !expectedHeader.equals(NONE.expectedHeader);
  }

  /** Without a list, the labels of a million rows need not be tested. */
  public boolean listsTotals() {
    return !total.equals(NONE.total);
  }
}
