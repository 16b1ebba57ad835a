package io.sheetberg.conform.context;

import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a file's sheets share.
 *
 * @param matchers one for each contract whose {@code files} match
 * @param localMark the configured locale's, if there is one; likewise {@code localOrder}
 */
public record FileContext(
    Config config,
    List<HeaderMatcher> matchers,
    Delivery delivery,
    SourceName source,
    DateSystem dates,
    @Nullable DecimalMark localMark,
    @Nullable DayOrder localOrder,
    MasterTables masters,
    Secrets secrets) {

  public static FileContext of(
      Config config,
      List<HeaderMatcher> matchers,
      Delivery delivery,
      Workbook workbook,
      MasterTables masters,
      Secrets secrets) {
    Locale locale = config.locale();
    List<String> sheets = workbook.sheets().stream().map(Sheet::name).toList();
    return new FileContext(
        config,
        matchers,
        delivery,
        SourceName.of(delivery.sourceFile(), sheets),
        workbook.uses1904() ? DateSystem.FROM_1904 : DateSystem.FROM_1900,
        locale == null ? null : DecimalMark.of(locale),
        locale == null ? null : DayOrder.of(locale),
        masters,
        secrets);
  }

  public List<Contract> contracts() {
    return matchers.stream().map(HeaderMatcher::contract).toList();
  }

  /**
   * Whether tables that no contract claims load under derived names. They do not from a file with
   * sensitive columns, since they may hold the same values under no rule.
   */
  public boolean infersTables() {
    return config.unmatched() == Config.Unmatched.INFER && !hasSensitiveColumns();
  }

  private boolean hasSensitiveColumns() {
    return matchers.stream().anyMatch(matcher -> matcher.contract().hasSensitiveColumns());
  }

  /** A table's headers for a message. What layout took for headers may be a record to withhold. */
  public String listHeaders(List<String> headers) {
    boolean areRecognised =
        matchers.stream().anyMatch(matcher -> headers.stream().anyMatch(matcher::isExpected));
    return hasSensitiveColumns()
            || (!areRecognised && contracts().stream().anyMatch(Contract::withholdsCells))
        ? "shown by `sheetberg inspect`"
        : Messages.list(headers.stream().map(Messages::quote).toList());
  }

  public List<HeaderMatcher> matchersFor(String sheet) {
    return matchers.stream().map(each -> each.in(period(sheet, each.contract()))).toList();
  }

  public @Nullable Period period(String sheet, @Nullable Contract contract) {
    Period.Kind shortSpan = YearSpans.shortSpan(delivery.spanNames(), contract);
    return source.period(sheet, shortSpan, config.locale());
  }
}
