package io.sheetberg.conform.routing;

import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which table takes each of the tables on a sheet. */
public final class TableRouter {
  /** {@code contract} is null if the table is inferred. */
  public record Route(String table, @Nullable Contract contract, TableHeaders headers) {}

  private final SheetContext context;
  private final Map<Set<String>, String> inferred = new HashMap<>();
  private @Nullable Set<String> firstSignature;
  private boolean takesFirst;

  public TableRouter(SheetContext context) {
    this.context = context;
  }

  /** Null if the table is to be left out. */
  public @Nullable Route route(TableHead head) {
    HeaderMatcher matcher = context.claim().matcher();
    if (matcher != null) {
      TableHeaders headers = new TableHeaders(head, matcher);
      if (isClaimed(headers, matcher)) {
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

  /** Where the contract's headers tell the tables apart they decide; else the first table does. */
  private boolean isClaimed(TableHeaders headers, HeaderMatcher matcher) {
    if (firstSignature == null) {
      firstSignature = headers.signature();
      takesFirst =
          isRecognised(headers)
              || !headers.expectsAny()
              || context.scan().heads().stream()
                  .noneMatch(other -> isRecognised(new TableHeaders(other, matcher)));
    }
    return isRecognised(headers) || (takesFirst && headers.signature().equals(firstSignature));
  }

  private static boolean isRecognised(TableHeaders headers) {
    return headers.found() > 0 && headers.fitsContract();
  }

  /** Never a contract's table, whose rules these rows have not been through. */
  private String inferredName(int place) {
    String name = context.file().source().table(context.name()) + (place == 1 ? "" : "_" + place);
    while (context.file().config().contracts().containsKey(name)) {
      name += "_unmatched";
    }
    return name;
  }
}
