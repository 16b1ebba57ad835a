package io.sheetberg.conform.routing;

import com.google.re2j.Pattern;
import io.sheetberg.conform.binding.ClaimRule;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.scan.SheetScan;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Offers a sheet to the contracts that match its file. */
public final class SheetClaimer {
  private final FileContext file;
  private final Sheet sheet;
  private final List<HeaderMatcher> claimants = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private LayoutHints hints;
  private @Nullable SheetScan scan;

  public SheetClaimer(FileContext file, Sheet sheet) {
    this.file = file;
    this.sheet = sheet;
    this.hints = LayoutHints.NONE.withMark(file.localMark());
    if (sheet.kind() != Sheet.Kind.CHART) {
      file.matchersFor(sheet.name()).forEach(this::offerTo);
    }
  }

  public SheetClaim claim() {
    return new SheetClaim(
        List.copyOf(claimants), hints, passedOver(), conflict(), refusals, events);
  }

  /** A scan under the claim's hints, which keeps the rows that were read to settle the claim. */
  public SheetScan scan() {
    return scan != null ? scan : SheetScan.of(sheet, hints);
  }

  public static String withoutTable(Sheet sheet) {
    return place(sheet) + " has no table";
  }

  private @Nullable String conflict() {
    return claimants.size() < 2 || takeDifferentTables()
        ? null
        : Messages.sheet(sheet.name())
            + " is claimed by more than one contract: "
            + Messages.list(claimants.stream().map(each -> each.contract().table()).toList())
            + ". Narrow their `files` or `sheets` so that one is left, or give each its `captions`.";
  }

  private boolean takeDifferentTables() {
    List<ClaimRule> rules = claimants.stream().map(ClaimRule::new).toList();
    List<TableHead> heads = scan().heads();
    return rules.stream().filter(rule -> !rule.judgesByCaptions()).count() < 2
        && heads.stream()
            .allMatch(head -> rules.stream().filter(rule -> rule.takes(head, heads)).count() < 2);
  }

  private @Nullable String passedOver() {
    if (!claimants.isEmpty()) {
      return null;
    }
    if (sheet.kind() == Sheet.Kind.CHART) {
      return "the sheet is a chart or has no cells";
    }
    if (sheet.isHidden()) {
      return "the sheet is hidden";
    }
    return file.infersTables()
        ? null
        : "no contract claims the sheet"
            + (refusals.isEmpty() ? "" : ": " + String.join("; ", refusals));
  }

  private static String place(Sheet sheet) {
    return sheet.name().isEmpty() ? "the file" : Messages.quote(sheet.name());
  }

  private void offerTo(HeaderMatcher matcher) {
    ClaimRule rule = new ClaimRule(matcher);
    boolean isNamed = rule.namesSheet(sheet.name(), sheet.isHidden());
    if (isNamed || rule.judgesByHeaders(sheet.name(), sheet.isHidden())) {
      LayoutHints own = hints(matcher);
      SheetScan hinted = SheetScan.of(sheet, own);
      List<TableHead> heads = isNamed && !rule.judgesByCaptions() ? List.of() : hinted.heads();
      if (!rule.claims(sheet.name(), sheet.isHidden(), heads)) {
        explainRefusal(matcher, heads);
        return;
      }
      if (claimants.isEmpty()) {
        hints = own;
        scan = hinted;
      }
      claimants.add(matcher);
    } else if (!sheet.isHidden()) {
      refusals.add(
          Messages.quote(sheet.name())
              + " is not among the `sheets` of "
              + matcher.contract().table());
    }
  }

  private void explainRefusal(HeaderMatcher matcher, List<TableHead> heads) {
    Contract contract = matcher.contract();
    TableHeaders nearest =
        heads.stream()
            .map(head -> new TableHeaders(head, matcher))
            .max(Comparator.comparingInt(TableHeaders::found))
            .orElse(null);
    if (nearest == null) {
      refusals.add(withoutTable(sheet));
      return;
    }
    if (!contract.captions().isEmpty() && nearest.fitsContract()) {
      refusals.add(
          place(sheet) + " has no table with one of the `captions` of " + contract.table());
      return;
    }
    String lack =
        " lacks " + Messages.list(nearest.lacking()) + " for " + contract.table() + " (its headers";
    lack += " are " + file.listHeaders(nearest.texts()) + ")";
    refusals.add(place(sheet) + lack);
    if (nearest.hasHalf() && contract.captions().isEmpty()) {
      events.add(
          CautionKind.COLUMN_MISSING.event(
              contract.table(),
              nearest.lacking().get(0),
              Messages.sheet(sheet.name())
                  + lack
                  + ", so its rows are not in that table. Restore the column or add an alias."));
    }
  }

  private LayoutHints hints(HeaderMatcher matcher) {
    Contract contract = matcher.contract();
    Contract.Unpivot unpivot = contract.unpivot();
    return new LayoutHints(
        contract.headerRows(),
        unpivot == null ? 0 : unpivot.names().size(),
        matcher::isExpected,
        labels(contract.totals()),
        labels(contract.records()),
        file.localMark());
  }

  private static Predicate<String> labels(@Nullable Pattern pattern) {
    return pattern == null ? LayoutHints.NONE.total() : text -> pattern.matches(text.strip());
  }
}
