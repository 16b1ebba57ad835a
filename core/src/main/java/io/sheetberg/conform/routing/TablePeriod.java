package io.sheetberg.conform.routing;

import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.context.YearSpans;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import io.sheetberg.values.Period;
import io.sheetberg.values.TitlePeriod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code source_period} of one table on a sheet.
 *
 * @param conflict how the title contradicts the names, or null
 */
public record TablePeriod(@Nullable Period period, @Nullable String conflict) {

  /**
   * @param titles the lines above the sheet's first table
   */
  static TablePeriod of(
      SheetContext context,
      TableHead head,
      List<String> titles,
      String table,
      @Nullable Contract contract) {
    Period ofNames = context.period();
    Contract.PeriodFrom from = contract == null ? null : contract.periodFrom();
    if (from == Contract.PeriodFrom.NAME) {
      return new TablePeriod(ofNames, null);
    }
    TitlePeriod title = read(context, contract, titles, ofNames);
    String caption = head.caption();
    if (head.index() > 0 && caption != null) {
      Period around = ofNames == null && title != null ? title.period() : ofNames;
      TitlePeriod own = read(context, contract, List.of(caption), around);
      // A sheet with a table for each month says more than its names can.
      if (own != null && title != null && !own.period().overlaps(title.period())) {
        return new TablePeriod(
            context.types().ignoresTitles(table) && from == null ? ofNames : own.period(), null);
      }
      title = own == null ? title : own;
    }
    if (title == null) {
      return new TablePeriod(ofNames, null);
    }
    if (from == Contract.PeriodFrom.TITLE) {
      return new TablePeriod(title.period(), null);
    }
    if (ofNames != null && title.contradicts(ofNames)) {
      return new TablePeriod(ofNames, conflict(ofNames, title));
    }
    boolean isFiner = ofNames == null || refines(title.period(), ofNames);
    return new TablePeriod(
        isFiner && !context.types().ignoresTitles(table) ? title.period() : ofNames, null);
  }

  private static @Nullable TitlePeriod read(
      SheetContext context,
      @Nullable Contract contract,
      List<String> lines,
      @Nullable Period around) {
    if (lines.isEmpty()) {
      return null;
    }
    Period.Kind shortSpan = YearSpans.shortSpan(context.file().delivery().spanNames(), contract);
    if (shortSpan == null && around != null && around.kind() == Period.Kind.FISCAL_YEAR) {
      shortSpan = Period.Kind.FISCAL_YEAR;
    }
    return TitlePeriod.of(lines, around, shortSpan, context.file().localOrder());
  }

  /** "As at 31 March" in the file for March says no more than its name. */
  private static boolean refines(Period ofTitle, Period ofNames) {
    boolean isMonthEnd = ofNames.kind() == Period.Kind.MONTH && ofNames.end().equals(ofTitle.end());
    return ofNames.encloses(ofTitle) && !isMonthEnd;
  }

  private static String conflict(Period ofNames, TitlePeriod title) {
    return " is for %s by its names, but for %s by its title, %s. Its rows have the period %s. Correct the one that is wrong, or set `period_from: title` or `period_from: name` in a contract."
        .formatted(ofNames, title.period(), Messages.quote(title.line()), ofNames);
  }
}
