package io.sheetberg.conform.routing;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.sheetberg.conform.binding.ClaimRule;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.result.TableChoice;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which table takes each of the tables on a sheet. */
public final class TableRouter {
  /** A table has either a contract, or the choice that inferred its name. */
  public record Route(
      String table,
      @Nullable Contract contract,
      @Nullable TableChoice choice,
      TableHeaders headers,
      TablePeriod period) {}

  private final SheetContext context;
  private final TableNamer namer;

  /** The columns that the sheet's earlier tables gave, by table. */
  private final SetMultimap<String, String> columns = LinkedHashMultimap.create();

  private @Nullable List<String> titles;
  private @Nullable List<TableHead> heads;

  public TableRouter(SheetContext context) {
    this.context = context;
    this.namer = new TableNamer(context, this::isUnclaimed);
  }

  /** Null if the table is to be left out. */
  public @Nullable Route route(TableHead head) {
    if (titles == null) {
      titles = head.titles();
    }
    for (HeaderMatcher matcher : context.claim().matchers()) {
      Contract contract = matcher.contract();
      TablePeriod period = TablePeriod.of(context, head, titles, contract.table(), contract);
      HeaderMatcher dated = matcher.in(period.period());
      TableHeaders headers = new TableHeaders(head, dated, existing(contract.table()));
      if (isClaimed(head, headers, new ClaimRule(dated))) {
        if (contract.unpivot() != null && contract.unpivot().periods()) {
          headers.spellPeriods(period.period(), context.file().localOrder());
        }
        return new Route(contract.table(), contract, null, headers, period);
      }
    }
    if (!context.file().infersTables()) {
      return null;
    }
    TableNamer.Named named = namer.name(head);
    TableHeaders headers = new TableHeaders(head, null, existing(named.table()));
    columns.putAll(named.table(), headers.signature());
    TablePeriod period = TablePeriod.of(context, head, titles, named.table(), null);
    return new Route(named.table(), null, named.choice(), headers, period);
  }

  private Set<String> existing(String table) {
    return Sets.union(context.types().columns(table), columns.get(table));
  }

  private boolean isUnclaimed(TableHead head) {
    return context.claim().matchers().stream()
        .noneMatch(
            matcher -> isClaimed(head, new TableHeaders(head, matcher), new ClaimRule(matcher)));
  }

  private boolean isClaimed(TableHead head, TableHeaders headers, ClaimRule rule) {
    if (heads == null) {
      // Finding the other tables costs a reading, and matters only if the first lacks the headers.
      boolean isSettled =
          context.claim().matchers().size() == 1
              && !rule.judgesByCaptions()
              && (ClaimRule.isRecognised(headers) || !headers.expectsAny());
      heads = new ArrayList<>(List.of(head));
      if (!isSettled) {
        heads.addAll(context.scan().heads());
      }
    }
    return rule.takes(head, heads);
  }
}
