package io.sheetberg.conform.routing;

import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.LayoutHints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which contracts read a sheet, if any do.
 *
 * @param matchers those of the contracts that claim the sheet, each for other tables
 * @param hints what the first contract and the locale tell layout
 * @param passedOver why the sheet is not to be read, or null
 * @param conflict why the file must be held, or null
 * @param refusals why each contract that looked at the sheet left it
 * @param events near misses, which are likelier a renamed column than another kind of sheet
 */
public record SheetClaim(
    List<HeaderMatcher> matchers,
    LayoutHints hints,
    @Nullable String passedOver,
    @Nullable String conflict,
    List<String> refusals,
    List<Event> events) {

  /** The first, which says how to read the period in the names. */
  public @Nullable Contract contract() {
    return matchers.isEmpty() ? null : matchers.get(0).contract();
  }
}
