package io.sheetberg.conform.result;

import io.sheetberg.values.Names;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What decides the name of a table that no contract claims. The name depends on the tables that
 * exist, and those may change while a worker reads, so the committer asks again.
 *
 * @param stems the table's name from its file and sheet, last. Before it may stand the same name
 *     with its period's qualifiers, which an existing table keeps.
 * @param captioned the name with the table's caption, if it has one
 * @param wantsCaption whether a new table takes that name
 * @param isAlone whether it is known to be the only table that could mean the name
 * @param headers as {@link Names#columnKey} spells them
 * @param neighbours the headers of the sheet's other tables
 * @param taken names that it cannot have
 */
public record TableChoice(
    List<String> stems,
    @Nullable String captioned,
    boolean wantsCaption,
    boolean isAlone,
    Set<String> headers,
    List<Set<String>> neighbours,
    Set<String> taken) {

  /** Each table that is looked for costs a call to the catalog. */
  private static final int MOST_LOOKED_FOR = 1_000;

  /** {@code columnsOf} gives the columns of a table, and none if there is no such table. */
  public String table(Function<String, Set<String>> columnsOf) {
    Function<String, Set<String>> keysOf =
        table -> columnsOf.apply(table).stream().map(Names::columnKey).collect(Collectors.toSet());
    if (captioned != null && !taken.contains(captioned)) {
      Set<String> columns = keysOf.apply(captioned);
      if (wantsCaption ? !columns.isEmpty() : likeness(headers, columns) > 0) {
        return captioned;
      }
    }
    for (String stem : stems) {
      Set<String> columns = keysOf.apply(stem);
      boolean isPlain = columns.containsAll(headers) && neighbours.isEmpty() && taken.isEmpty();
      if (isPlain || (isAlone && likeness(headers, columns) > 0)) {
        return stem;
      }
      String likest = likest(headers, stem, keysOf);
      if (likest != null && !isWantedMore(likest, stem, keysOf)) {
        return likest;
      }
      if (isAlone && !columns.isEmpty()) {
        return stem;
      }
    }
    String stem = wantsCaption && captioned != null ? captioned : stems.get(stems.size() - 1);
    for (int number = 1; ; number++) {
      String name = numbered(stem, number);
      if (!taken.contains(name) && (number > MOST_LOOKED_FOR || columnsOf.apply(name).isEmpty())) {
        return name;
      }
    }
  }

  /** Of the tables {@code stem}, {@code stem_2} and so on, that with the likest columns. */
  private @Nullable String likest(
      Set<String> keys, String stem, Function<String, Set<String>> keysOf) {
    String likest = null;
    double best = 0;
    for (int number = 1; ; number++) {
      String name = numbered(stem, number);
      Set<String> columns = keysOf.apply(name);
      if (taken.contains(name)) {
        continue;
      }
      if (columns.isEmpty() || number > MOST_LOOKED_FOR) {
        return likest;
      }
      if (likeness(keys, columns) > best) {
        likest = name;
        best = likeness(keys, columns);
      }
    }
  }

  /** Whether another table of the sheet fits it better. Of equals, captions tell them apart. */
  private boolean isWantedMore(String table, String stem, Function<String, Set<String>> keysOf) {
    Set<String> columns = keysOf.apply(table);
    double own = likeness(headers, columns);
    return neighbours.stream()
        .filter(
            other ->
                wantsCaption ? likeness(other, columns) >= own : likeness(other, columns) > own)
        .anyMatch(other -> table.equals(likest(other, stem, keysOf)));
  }

  /** The share of names that both have; 0 unless that is over half of the narrower one's. */
  private static double likeness(Set<String> first, Set<String> second) {
    long shared = first.stream().filter(second::contains).count();
    return shared * 2 > Math.min(first.size(), second.size())
        ? (double) shared / (first.size() + second.size() - shared)
        : 0;
  }

  private static String numbered(String stem, int number) {
    return number == 1 ? stem : stem + "_" + number;
  }
}
