package io.sheetberg.conform.routing;

import io.sheetberg.conform.binding.TableHeaders;
import io.sheetberg.conform.context.TableTypes;
import io.sheetberg.conform.result.TableChoice;
import io.sheetberg.layout.TableHead;
import io.sheetberg.values.Captions;
import io.sheetberg.values.Names;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the tables of one sheet that no contract claims. Each follows its headers and its caption,
 * so that a new table on the sheet moves no other.
 */
final class TableNamer {

  private static final int MOST_NEIGHBOURS = 50;

  /** A name, and what decided it. */
  record Named(String table, TableChoice choice) {}

  /** What tells one table from another. The caption is empty if it says nothing. */
  private record Identity(Set<String> headers, String caption) {}

  private final SheetContext context;
  private final Predicate<TableHead> isUnclaimed;
  private final Map<Identity, Named> named = new HashMap<>();
  private final Map<Set<String>, Named> latestByHeaders = new HashMap<>();
  private @Nullable List<Identity> onSheet;

  TableNamer(SheetContext context, Predicate<TableHead> isUnclaimed) {
    this.context = context;
    this.isUnclaimed = isUnclaimed;
  }

  Named name(TableHead head) {
    Identity identity = identity(head);
    Named known =
        identity.caption().isEmpty()
            ? latestByHeaders.get(identity.headers())
            : named.get(identity);
    if (known == null) {
      known = choose(identity);
      named.put(identity, known);
    }
    latestByHeaders.put(identity.headers(), known);
    return known;
  }

  private Named choose(Identity identity) {
    SourceName source = context.file().source().at(context.file().delivery().routedAs());
    List<String> stems =
        Stream.of(source.qualifiedTable(context.name()), source.table(context.name()))
            .map(this::outsideContracts)
            .distinct()
            .toList();
    String stem = stems.get(stems.size() - 1);
    if (named.isEmpty() && identity.caption().isEmpty()) {
      // Finding a large sheet's other tables costs time, and mostly changes nothing.
      Named plain =
          resolve(
              new TableChoice(stems, null, false, false, identity.headers(), List.of(), Set.of()));
      if (plain.table().equals(stem) && isSettled(stem, identity)) {
        return plain;
      }
    }
    List<Identity> others = onSheet().stream().filter(other -> !other.equals(identity)).toList();
    // A table from before captions counted holds all of a sheet's tables that have its headers.
    boolean ignoresCaptions = stems.stream().anyMatch(context.types()::ignoresTitles);
    Named twin = latestByHeaders.get(identity.headers());
    if (ignoresCaptions && twin != null) {
      return twin;
    }
    String captioned = Captions.table(stem, identity.caption());
    return resolve(
        new TableChoice(
            stems,
            captioned.equals(stem) ? null : outsideContracts(captioned),
            !captioned.equals(stem) && isToldByCaption(identity, others),
            named.isEmpty() && others.isEmpty() && !isBesideAnotherSheet(stem, identity),
            identity.headers(),
            others.stream()
                .filter(other -> !named.containsKey(other))
                .filter(
                    other ->
                        !other.headers().equals(identity.headers())
                            || (!ignoresCaptions && !other.caption().isEmpty()))
                .map(Identity::headers)
                .distinct()
                .limit(MOST_NEIGHBOURS)
                .toList(),
            taken(stem)));
  }

  /** Whether the table is new, or has just these headers. */
  private boolean isSettled(String table, Identity identity) {
    Set<String> columns = keys(context.types().columns(table).stream());
    return columns.isEmpty() || columns.containsAll(identity.headers());
  }

  /** The first table's caption is the sheet's title, unless other tables have captions too. */
  private boolean isToldByCaption(Identity identity, List<Identity> others) {
    return others.stream().noneMatch(other -> other.caption().equals(identity.caption()))
        && (!named.isEmpty() || others.stream().anyMatch(other -> !other.caption().isEmpty()));
  }

  /** {@code Sheet1} and {@code Sheet2} give one name, whatever they hold. */
  private boolean isBesideAnotherSheet(String stem, Identity identity) {
    TableTypes types = context.types();
    Set<String> columns = keys(types.columns(stem).stream());
    return context.file().source().isOneOfUnnamedSheets(context.name())
        && (types.isFilledByEarlierSheet(stem)
            || Collections.disjoint(columns, identity.headers()));
  }

  private Set<String> taken(String stem) {
    Set<String> taken = new HashSet<>();
    named.values().forEach(earlier -> taken.add(earlier.table()));
    context.file().config().contracts().keySet().stream()
        .filter(table -> table.startsWith(stem + "_"))
        .forEach(taken::add);
    return taken;
  }

  private Named resolve(TableChoice choice) {
    return new Named(choice.table(context.types()::columns), choice);
  }

  /** Avoids the names of contracts' tables, since these rows have not passed their rules. */
  private String outsideContracts(String table) {
    String name = table;
    while (context.file().config().contracts().containsKey(name)) {
      name += "_unmatched";
    }
    return name;
  }

  private List<Identity> onSheet() {
    if (onSheet == null) {
      onSheet =
          new ArrayList<>(
              context.scan().heads().stream()
                  .filter(isUnclaimed)
                  .map(TableNamer::identity)
                  .distinct()
                  .toList());
    }
    return onSheet;
  }

  private static Identity identity(TableHead head) {
    String caption = head.caption();
    return new Identity(
        keys(new TableHeaders(head, null).signature().stream()),
        caption == null ? "" : Captions.words(caption));
  }

  private static Set<String> keys(Stream<String> columns) {
    return columns.map(Names::columnKey).collect(Collectors.toSet());
  }
}
