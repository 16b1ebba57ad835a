package io.sheetberg.health;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.digest.ColumnDigests;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.NearMatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Tables that look like one feed, and columns that look renamed. Neither is merged without a
 * contract, since Budget and Actual look alike too.
 */
final class LookAlikes implements CautionCheck {

  private static final double SHARE_OF_COLUMNS = 0.6;
  private static final int MOST_SHAPES = 200;
  private static final int MOST_LISTED = 4;

  private final TableCache tables;
  private final Config config;

  /** By table, each different set of columns that a sheet fills, as their keys. */
  private final Map<String, Set<Set<Integer>>> shapes = new TreeMap<>();

  /** By table, a hash of each set of tables that one file feeds together with it. */
  private final SetMultimap<String, Integer> fedTogether = HashMultimap.create();

  LookAlikes(Warehouse warehouse, Config config) {
    this.tables = new TableCache(warehouse);
    this.config = config;
  }

  @Override
  public void add(FileEntry entry) {
    List<TableContribution> fed = entry.shownContributions().toList();
    int together =
        fed.stream().map(TableContribution::table).collect(Collectors.toSet()).hashCode();
    for (TableContribution contribution : fed) {
      fedTogether.put(
          contribution.table(), fed.size() > 1 ? together : contribution.table().hashCode());
      Set<Set<Integer>> own =
          shapes.computeIfAbsent(contribution.table(), table -> new HashSet<>());
      if (own.size() < MOST_SHAPES) {
        contribution.digests().forEach(sheet -> own.add(sheet.columns().keys()));
      }
    }
  }

  @Override
  public List<Caution> cautions(Overview overview) {
    List<Caution> cautions = new ArrayList<>();
    for (List<String> feed : feeds()) {
      if (feed.size() > 1 && !config.contracts().keySet().containsAll(feed)) {
        List<String> others = feed.subList(1, feed.size());
        String listed = Messages.list(others, MOST_LISTED, ", ");
        String message =
            "%s looks like one feed with %s. If it is, `sheetberg draft --apply` or a contract joins them. If not, give each a contract."
                .formatted(feed.get(0), listed);
        cautions.add(
            new Caution(
                CautionKind.TABLES_ALIKE,
                feed.get(0),
                List.of(),
                null,
                message,
                List.copyOf(others)));
      }
    }
    shapes.forEach(
        (table, own) -> cautions.addAll(own.size() > 1 ? renamed(table, own) : List.of()));
    return cautions;
  }

  /** Tables with like columns, no two of which come from one file. */
  private List<List<String>> feeds() {
    List<List<String>> feeds = new ArrayList<>();
    List<Set<Integer>> columns = new ArrayList<>();
    for (String table : shapes.size() > 1 ? shapes.keySet() : Set.<String>of()) {
      Set<Integer> own = columnKeys(table);
      int at = 0;
      while (at < feeds.size()
          && !(areAlike(own, columns.get(at)) && isApartFrom(table, feeds.get(at)))) {
        at++;
      }
      if (at == feeds.size()) {
        feeds.add(new ArrayList<>());
        columns.add(own);
      }
      feeds.get(at).add(table);
    }
    return feeds;
  }

  private boolean isApartFrom(String table, List<String> others) {
    return others.stream()
        .allMatch(other -> Collections.disjoint(fedTogether.get(table), fedTogether.get(other)));
  }

  private static boolean areAlike(Set<Integer> first, Set<Integer> second) {
    int shared = Sets.intersection(first, second).size();
    return shared > 1 && shared * 2.0 / (first.size() + second.size()) > SHARE_OF_COLUMNS;
  }

  /** Release 0.1 did not record a sheet's columns, so its tables are looked up. */
  private Set<Integer> columnKeys(String table) {
    Set<Integer> keys = new HashSet<>();
    shapes.getOrDefault(table, Set.of()).forEach(keys::addAll);
    if (keys.isEmpty()) {
      tables.known().of(table).keySet().forEach(name -> keys.add(ColumnDigests.key(name)));
    }
    return keys;
  }

  /** Pairs of columns that no sheet fills together, and that have like names or no other match. */
  private List<Caution> renamed(String table, Set<Set<Integer>> filled) {
    Map<String, ColumnType> types = tables.known().of(table);
    Map<String, Set<Set<Integer>>> sheetsWith = new TreeMap<>();
    List<String> partial = new ArrayList<>();
    for (String column : types.keySet()) {
      int key = ColumnDigests.key(column);
      Set<Set<Integer>> with = Set.copyOf(Sets.filter(filled, sheet -> sheet.contains(key)));
      if (!with.isEmpty() && with.size() < filled.size()) {
        sheetsWith.put(column, with);
        partial.add(column);
      }
    }
    Contract contract = config.contracts().get(table);
    List<Caution> cautions = new ArrayList<>();
    for (String newer : partial) {
      List<String> older =
          partial.subList(0, partial.indexOf(newer)).stream()
              .filter(
                  other ->
                      Collections.disjoint(
                          sheetsWith.getOrDefault(other, Set.of()),
                          sheetsWith.getOrDefault(newer, Set.of())))
              .filter(
                  other ->
                      contract == null
                          || !contract.columns().keySet().containsAll(List.of(other, newer)))
              .toList();
      List<String> likely = older.stream().filter(other -> haveLikeNames(other, newer)).toList();
      if (likely.isEmpty()) {
        likely =
            older.stream()
                .filter(
                    other -> types.get(other) != null && types.get(other).equals(types.get(newer)))
                .toList();
      }
      if (!likely.isEmpty()) {
        cautions.add(
            Caution.of(
                CautionKind.COLUMN_RENAMED,
                table,
                "Column %s looks like %s renamed: no file fills both, so a sum of either misses rows. `sheetberg draft --apply` or `aliases` in a contract joins them; declaring both keeps them apart."
                    .formatted(
                        newer,
                        String.join(" or ", likely.subList(0, Math.min(likely.size(), 3))))));
      }
    }
    return cautions;
  }

  private static boolean haveLikeNames(String first, String second) {
    return !Collections.disjoint(
            Splitter.on('_').splitToList(first), Splitter.on('_').splitToList(second))
        || NearMatch.of(first, List.of(second)) != null
        || NearMatch.of(second, List.of(first)) != null;
  }
}
