package io.sheetberg.conform.routing;

import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.LayoutHints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which contract reads a sheet, if any does.
 *
 * @param matcher that of the first contract to claim the sheet
 * @param hints what that contract and the locale tell layout
 * @param passedOver why the sheet is not to be read, or null
 * @param conflict why the file must be held, or null
 * @param refusals why each contract that looked at the sheet left it
 * @param events near misses, which are likelier a renamed column than another kind of sheet
 */
public record SheetClaim(
    @Nullable HeaderMatcher matcher,
    LayoutHints hints,
    @Nullable String passedOver,
    @Nullable String conflict,
    List<String> refusals,
    List<Event> events) {

  public @Nullable Contract contract() {
    return matcher == null ? null : matcher.contract();
  }
}
