package io.sheetberg.conform.binding;

import io.sheetberg.conform.binding.HeaderMatcher.HeaderMatch;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.HeaderPeriods;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's headers, and what a contract makes of each. */
public final class TableHeaders {
  /**
   * One header.
   *
   * @param text its levels as written, joined by spaces
   * @param name the column that it gives without a contract
   * @param rule the contract's column for it
   * @param split the contract's split of it
   */
  public record MatchedHeader(
      TableHead.Column column,
      String text,
      String name,
      @Nullable ColumnRule rule,
      Contract.@Nullable Split split) {}

  private final List<MatchedHeader> all = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private final List<String> missingRequired = new ArrayList<>();
  private int expected;
  private int required;

  public TableHeaders(TableHead head, @Nullable HeaderMatcher matcher) {
    this(head, matcher, Set.of());
  }

  /** A header takes the name of one of the {@code existing} columns if only the spacing differs. */
  public TableHeaders(TableHead head, @Nullable HeaderMatcher matcher, Set<String> existing) {
    List<String> texts =
        head.columns().stream().map(column -> String.join(" ", column.levels())).toList();
    List<String> derived = Names.columns(texts);
    List<String> names = Names.asSpeltIn(derived, existing);
    for (int at = 0; at < texts.size(); at++) {
      String text = texts.get(at);
      HeaderMatch match = matcher == null ? HeaderMatch.NONE : matcher.match(text, derived.get(at));
      all.add(
          new MatchedHeader(
              head.columns().get(at), text, names.get(at), match.rule(), match.split()));
    }
    if (matcher != null) {
      compareWith(matcher.contract(), head);
    }
  }

  /**
   * Prepares an unpivot with {@code periods}: spells each period as {@code source_period} is spelt,
   * and drops the columns that total or compare the periods.
   */
  public void spellPeriods(@Nullable Period ofSheet, @Nullable DayOrder order) {
    List<MatchedHeader> values =
        all.stream().filter(header -> header.rule() == null && header.split() == null).toList();
    HeaderPeriods across =
        HeaderPeriods.of(values.stream().map(MatchedHeader::text).toList(), ofSheet, order);
    across
        .periods()
        .forEach(
            (at, period) -> {
              MatchedHeader header = values.get(at);
              TableHead.Column column =
                  new TableHead.Column(header.column().number(), List.of(period.toString()));
              all.set(
                  all.indexOf(header),
                  new MatchedHeader(column, header.text(), header.name(), null, null));
            });
    across.derived().forEach(at -> all.remove(values.get(at)));
  }

  public List<MatchedHeader> all() {
    return all;
  }

  public List<String> texts() {
    return all.stream().map(MatchedHeader::text).toList();
  }

  /** What tables with the same headers share, in any order. */
  public Set<String> signature() {
    return new HashSet<>(all.stream().map(MatchedHeader::name).toList());
  }

  public List<String> missingRequired() {
    return missingRequired;
  }

  /** What keeps the contract from claiming the table. */
  public List<String> lacking() {
    return required > 0 ? missingRequired : missing;
  }

  /** How many of the contract's headers are here. */
  public int found() {
    return expected - missing.size();
  }

  public boolean expectsAny() {
    return expected > 0;
  }

  public boolean hasHalf() {
    return found() * 2 >= expected;
  }

  public boolean fitsContract() {
    return required > 0 ? missingRequired.isEmpty() : hasHalf();
  }

  private void compareWith(Contract contract, TableHead head) {
    Set<String> present = new HashSet<>();
    all.stream()
        .map(MatchedHeader::rule)
        .filter(rule -> rule != null)
        .forEach(r -> present.add(r.name()));
    ColumnRule section = head.hasSections() ? contract.columnFor(HeaderBinding.SECTION) : null;
    if (section != null) {
      present.add(section.name());
    }
    for (ColumnRule rule : contract.headedColumns()) {
      count(rule.name(), present.contains(rule.name()), rule.required());
    }
    for (Contract.Split split : contract.splits()) {
      count(
          split.header(),
          all.stream().anyMatch(header -> split.equals(header.split())),
          contract.columns().values().stream()
              .anyMatch(rule -> rule.required() && split.into().contains(rule.name())));
    }
  }

  private void count(String name, boolean isPresent, boolean isRequired) {
    expected++;
    required += isRequired ? 1 : 0;
    if (!isPresent) {
      missing.add(name);
      if (isRequired) {
        missingRequired.add(name);
      }
    }
  }
}
