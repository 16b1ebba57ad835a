package io.sheetberg.conform.routing;

import com.google.re2j.Pattern;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.SheetScan;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which contract reads a sheet, if any does. */
public final class SheetClaim {
  private final Sheet sheet;
  private final List<HeaderMatcher> claimants = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private @Nullable SheetScan scan;

  public SheetClaim(Sheet sheet, List<HeaderMatcher> candidates) {
    this.sheet = sheet;
    if (sheet.kind() != Sheet.Kind.CHART) {
      candidates.forEach(this::offerTo);
    }
  }

  public @Nullable Contract contract() {
    return claimants.isEmpty() ? null : claimants.get(0).contract();
  }

  @Nullable HeaderMatcher matcher() {
    return claimants.isEmpty() ? null : claimants.get(0);
  }

  SheetScan scan() {
    if (scan == null) {
      scan = SheetScan.of(sheet, LayoutHints.NONE);
    }
    return scan;
  }

  /** Why each contract that looked at the sheet left it. */
  public List<String> refusals() {
    return refusals;
  }

  /** Near misses, which are likelier a renamed column than another kind of sheet. */
  public List<Event> events() {
    return events;
  }

  /** Why the file must be held, or null. */
  public @Nullable String conflict() {
    return claimants.size() < 2
        ? null
        : Messages.sheet(sheet.name())
            + " is claimed by more than one contract: "
            + Messages.list(claimants.stream().map(each -> each.contract().table()).toList())
            + ". Narrow their `files` or `sheets` so that one is left.";
  }

  /** Why the sheet is not to be read, or null. */
  public @Nullable String passedOver(Config.Unmatched unmatched) {
    if (!claimants.isEmpty()) {
      return null;
    }
    if (sheet.kind() == Sheet.Kind.CHART) {
      return "the sheet is a chart or has no cells";
    }
    if (sheet.isHidden()) {
      return "the sheet is hidden";
    }
    return unmatched == Config.Unmatched.INFER
        ? null
        : "no contract claims the sheet"
            + (refusals.isEmpty() ? "" : ": " + String.join("; ", refusals));
  }

  public static String withoutTable(Sheet sheet) {
    return place(sheet) + " has no table";
  }

  private static String place(Sheet sheet) {
    return sheet.name().isEmpty() ? "the file" : Messages.quote(sheet.name());
  }

  private void offerTo(HeaderMatcher matcher) {
    Contract contract = matcher.contract();

    // A hidden sheet is read only if a contract spells out its name.
    boolean named =
        contract.sheets().stream()
            .anyMatch(glob -> (glob.isPlain() || !sheet.isHidden()) && glob.matches(sheet.name()));
    // A CSV has no tabs to choose from, so the same feed may come as either.
    boolean byHeaders = contract.sheets().isEmpty() || sheet.name().isEmpty();
    if (named || (byHeaders && !sheet.isHidden())) {
      SheetScan hinted = SheetScan.of(sheet, hints(matcher));
      if (named || hasHeaders(matcher, hinted)) {
        scan = claimants.isEmpty() ? hinted : scan;
        claimants.add(matcher);
      }
    } else if (!sheet.isHidden()) {
      refusals.add(
          Messages.quote(sheet.name()) + " is not among the `sheets` of " + contract.table());
    }
  }

  private boolean hasHeaders(HeaderMatcher matcher, SheetScan hinted) {
    Contract contract = matcher.contract();
    List<TableHeaders> tables =
        hinted.heads().stream().map(h -> new TableHeaders(h, matcher)).toList();
    if (tables.stream().anyMatch(TableHeaders::fitsContract)) {
      return true;
    }

    TableHeaders nearest =
        tables.stream().max(Comparator.comparingInt(TableHeaders::found)).orElse(null);
    if (nearest == null) {
      refusals.add(withoutTable(sheet));
      return false;
    }
    String lack =
        " lacks " + Messages.list(nearest.lacking()) + " for " + contract.table() + " (its headers";
    lack += " are " + Messages.list(nearest.texts().stream().map(Messages::quote).toList()) + ")";
    refusals.add(place(sheet) + lack);
    if (nearest.hasHalf()) {
      events.add(
          new Event(
              "column_missing",
              contract.table(),
              nearest.lacking().get(0),
              Messages.sheet(sheet.name())
                  + lack
                  + ", so its rows are not in that table. Restore the column or add an alias."));
    }
    return false;
  }

  private static LayoutHints hints(HeaderMatcher matcher) {
    Contract contract = matcher.contract();
    Contract.Unpivot unpivot = contract.unpivot();
    return new LayoutHints(
        contract.headerRows(),
        unpivot == null ? 0 : unpivot.names().size(),
        matcher::isExpected,
        labels(contract.totals()),
        labels(contract.records()));
  }

  private static Predicate<String> labels(@Nullable Pattern pattern) {
    return pattern == null ? LayoutHints.NONE.total() : text -> pattern.matches(text.strip());
  }
}
