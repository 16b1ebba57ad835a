package io.sheetberg.layout;

import java.util.List;
import java.util.function.Predicate;

/**
 * What a contract says about a sheet's layout.
 *
 * @param headerRows the header's rows in rising order, or empty to find them
 * @param levels how many of the header's levels it names, or 0
 * @param expectedHeader whether a cell's text is a header that the contract expects; a number never
 *     anchors the search
 * @param total whether a row's label makes it a total
 * @param record whether a row's label makes it a record; this goes before {@code total}
 */
public record LayoutHints(
    List<Integer> headerRows,
    int levels,
    Predicate<String> expectedHeader,
    Predicate<String> total,
    Predicate<String> record) {
  public static final LayoutHints NONE =
      new LayoutHints(List.of(), 0, text -> false, text -> false, text -> false);

  /** Without a list, the labels of a million rows need not be tested. */
  boolean listsTotals() {
    return !total.equals(NONE.total);
  }
}
