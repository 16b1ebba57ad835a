package io.sheetberg.contract;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds two contracts that claim one sheet, as far as that can be seen without the files. */
final class ClaimConflicts {
  private ClaimConflicts() {}

  static boolean evidentlyOverlap(Contract first, Contract second) {
    if (!overlap(first.files(), second.files()) || readDifferentTables(first, second)) {
      return false;
    }
    if (!first.captions().isEmpty() || !second.captions().isEmpty()) {
      // The headers or the sheets may still tell two tables with one caption apart.
      return false;
    }
    if (claimsEverySheet(first) || claimsEverySheet(second)) {
      return true;
    }
    if (first.sheets().isEmpty() && second.sheets().isEmpty()) {
      return !wanted(first).isEmpty() && wanted(first).equals(wanted(second));
    }
    return overlap(first.sheets(), second.sheets());
  }

  /** One glob covers another if it matches the other's text, stars and all. */
  private static boolean overlap(List<Glob> first, List<Glob> second) {
    return first.stream()
        .anyMatch(a -> second.stream().anyMatch(b -> covers(a, b) || covers(b, a)));
  }

  private static boolean covers(Glob wide, Glob narrow) {
    return wide.toString().equals(narrow.toString()) || wide.matches(narrow.toString());
  }

  private static boolean readDifferentTables(Contract first, Contract second) {
    return !first.headerRows().isEmpty()
        && !second.headerRows().isEmpty()
        && !first.headerRows().equals(second.headerRows());
  }

  private static boolean claimsEverySheet(Contract contract) {
    return contract.sheets().isEmpty()
        && contract.headedColumns().isEmpty()
        && contract.splits().isEmpty();
  }

  /** The columns by which a contract without {@code sheets} claims one. */
  private static Set<String> wanted(Contract contract) {
    List<ColumnRule> headed = contract.headedColumns();
    boolean anyRequired = headed.stream().anyMatch(ColumnRule::required);
    return headed.stream()
        .filter(column -> column.required() || !anyRequired)
        .map(ColumnRule::name)
        .collect(Collectors.toSet());
  }
}
