package io.sheetberg.conform.binding;

import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Glob;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Matches headers to one contract, and remembers the answers: a feed's files share their headers,
 * and matching would otherwise be most of the work on a small one. Threads may share it.
 */
public final class HeaderMatcher {
  private static final int MOST_REMEMBERED = 10_000;
  private static final int LONGEST_REMEMBERED = 200;

  /** The contract's column for a header, and its split of it. */
  record HeaderMatch(@Nullable ColumnRule rule, Contract.@Nullable Split split) {
    static final HeaderMatch NONE = new HeaderMatch(null, null);

    boolean isFound() {
      return rule != null || split != null;
    }
  }

  private final Contract contract;
  private final Map<String, HeaderMatch> matches = new ConcurrentHashMap<>();
  private final Map<Period, HeaderMatcher> byYear = new ConcurrentHashMap<>();
  private final @Nullable Period year;
  private final boolean needsYear;

  public HeaderMatcher(Contract contract) {
    this(contract, null);
  }

  private HeaderMatcher(Contract contract, @Nullable Period year) {
    this.contract = contract;
    this.year = year;
    this.needsYear =
        contract.columns().values().stream()
            .flatMap(rule -> rule.aliases().stream())
            .anyMatch(Glob::hasYear);
  }

  /** The matcher for a sheet of this period, whose year an alias may hold. */
  public HeaderMatcher in(@Nullable Period period) {
    return period == null || !needsYear
        ? this
        : byYear.computeIfAbsent(
            Period.year(period.end().getYear()), key -> new HeaderMatcher(contract, key));
  }

  public Contract contract() {
    return contract;
  }

  /** Whether a cell's text is one of the contract's headers, which helps to find the header row. */
  public boolean isExpected(String text) {
    return text.chars().anyMatch(Character::isLetter) && match(text).isFound();
  }

  /**
   * The second of two equal headers goes by its derived name, such as {@code amount_1}, if the
   * contract has a column for just that name. So does a column without a header.
   */
  HeaderMatch match(String header, String derived) {
    HeaderMatch byName = match(derived);
    ColumnRule rule = byName.rule();
    if (header.isBlank()) {
      return byName;
    }
    HeaderMatch byText = match(header);
    boolean isNamedApart =
        rule != null
            && !rule.equals(byText.rule())
            && !derived.equals(Names.column(header))
            && (rule.name().equals(derived)
                || rule.aliases().stream()
                    .anyMatch(alias -> alias.isPlain() && alias.matches(derived)));
    return isNamedApart ? byName : byText;
  }

  private HeaderMatch match(String header) {
    if (matches.size() > MOST_REMEMBERED) {
      matches.clear();
    }
    return header.length() > LONGEST_REMEMBERED
        ? find(header)
        : matches.computeIfAbsent(header, this::find);
  }

  /** A split may name its header through a declared column, and so share its aliases. */
  private HeaderMatch find(String header) {
    ColumnRule rule = contract.columnFor(header, year);
    for (Contract.Split split : contract.splits()) {
      if (Names.key(split.header()).equals(Names.key(header))
          || (rule != null && rule.matches(split.header(), year))) {
        return new HeaderMatch(rule, split);
      }
    }
    return new HeaderMatch(rule, null);
  }
}
