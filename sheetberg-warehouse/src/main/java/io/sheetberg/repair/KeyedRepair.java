package io.sheetberg.repair;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.FeedRules;
import io.sheetberg.keyed.KeyedTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a keyed table needs when it, its history or its records are damaged. The first two are
 * worked out again from the records, and the records from the archive.
 *
 * @param lostFiles of the table and its history
 * @param isRebuilt whether all the table's files are loaded again
 */
record KeyedRepair(String table, Set<String> names, Set<String> lostFiles, boolean isRebuilt) {
  /** One for each contract whose table has been filled by key. */
  static List<KeyedRepair> of(Config config, Map<String, TableFiles> tables) {
    List<KeyedRepair> found = new ArrayList<>();
    for (Contract contract : config.contracts().values()) {
      String table = contract.table();
      String records = KeyedTables.recordsOf(table);
      TableFiles own = tables.get(table);
      if (own == null ? !tables.containsKey(records) : !KeyedTables.isKeyed(own.table())) {
        continue;
      }
      Set<String> names = new TreeSet<>(List.of(table, records));
      if (contract.feed().history()) {
        names.add(table + FeedRules.HISTORY);
      }
      Set<String> lost = new TreeSet<>();
      for (String name : names) {
        TableFiles files = tables.get(name);
        // Any lost file makes the table be worked out whole, so a lost history stands for its
        // files.
        lost.addAll(files == null ? Set.of(name) : files.lostLocations());
      }
      boolean hasRecords = tables.containsKey(records) && tables.get(records).lost().isEmpty();
      found.add(new KeyedRepair(table, names, lost, own == null || !hasRecords));
    }
    return found;
  }

  boolean isNeeded() {
    return !lostFiles.isEmpty();
  }

  Finding finding() {
    return Finding.restorable(
        "Table %s, or one that is kept beside it, has lost %s."
            .formatted(table, lostFiles.iterator().next()),
        isRebuilt
            ? "All its files are loaded again from the archive."
            : "It is worked out again from " + KeyedTables.recordsOf(table) + ".");
  }
}
