package io.sheetberg.conform.routing;

import io.sheetberg.conform.binding.ClaimRule;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which table takes each of the tables on a sheet. */
public final class TableRouter {
  /** {@code contract} is null if the table is inferred. */
  public record Route(String table, @Nullable Contract contract, TableHeaders headers) {}

  private final SheetContext context;
  private final Map<Set<String>, String> inferred = new HashMap<>();
  private @Nullable List<TableHead> heads;

  public TableRouter(SheetContext context) {
    this.context = context;
  }

  /** Null if the table is to be left out. */
  public @Nullable Route route(TableHead head) {
    HeaderMatcher matcher = context.claim().matcher();
    if (matcher != null) {
      TableHeaders headers = new TableHeaders(head, matcher);
      if (isClaimed(head, headers, new ClaimRule(matcher))) {
        return new Route(matcher.contract().table(), matcher.contract(), headers);
      }
    }
    if (context.file().config().unmatched() == Config.Unmatched.IGNORE) {
      return null;
    }
    TableHeaders headers = new TableHeaders(head, null);
    String table = inferred.get(headers.signature());
    if (table == null) {
      table = inferredName(inferred.size() + 1);
      inferred.put(headers.signature(), table);
    }
    return new Route(table, null, headers);
  }

  private boolean isClaimed(TableHead head, TableHeaders headers, ClaimRule rule) {
    if (heads == null) {
      // Finding the other tables costs a reading, and matters only if the first lacks the headers.
      boolean isSettled = ClaimRule.isRecognised(headers) || !headers.expectsAny();
      heads = new ArrayList<>(List.of(head));
      if (!isSettled) {
        heads.addAll(context.scan().heads());
      }
    }
    return rule.takes(head, heads);
  }

  /** Avoids the names of contracts' tables, since these rows have not passed their rules. */
  private String inferredName(int place) {
    String name = context.file().source().table(context.name()) + (place == 1 ? "" : "_" + place);
    while (context.file().config().contracts().containsKey(name)) {
      name += "_unmatched";
    }
    return name;
  }
}
