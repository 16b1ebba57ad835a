package io.sheetberg.contract;

import io.sheetberg.contract.FeedRules.Reference;
import io.sheetberg.values.NearMatch;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what contracts say of other tables: their references, and the names of histories. */
record TableLinks(Map<String, Contract> contracts, Config.Unmatched unmatched) {
  void check(YamlSetting tables) {
    Map<String, YamlSetting> settings = tables.entries();
    for (Contract contract : contracts.values()) {
      YamlSetting namesake = settings.get(contract.table() + FeedRules.HISTORY);
      if (contract.feed().history() && namesake != null) {
        namesake.error("the history of \"" + contract.table() + "\" has this name; choose another");
      }
      for (Reference reference : contract.feed().references()) {
        String fault = fault(contract, reference);
        if (fault != null) {
          YamlSetting table = Objects.requireNonNull(settings.get(contract.table()));
          YamlSetting columns = Objects.requireNonNull(table.entries().get("columns"));
          FeedRulesLoader.referenceSetting(columns, reference.column())
              .error("cannot use \"" + reference.master() + "\": " + fault);
        }
      }
    }
  }

  /** A master table needs no contract, so an unknown name is wrong only if it looks mistyped. */
  private @Nullable String fault(Contract contract, Reference reference) {
    if (reference.masterTable().startsWith("ingest_")) {
      return "that is one of Sheetberg's own tables";
    }
    Contract master = contracts.get(reference.masterTable());
    if (master == null) {
      Set<String> others = new HashSet<>(contracts.keySet());
      others.remove(contract.table());
      return isWrong(reference.masterTable(), others, unmatched == Config.Unmatched.IGNORE)
          ? "no contract fills that table; " + ConfigErrors.suggest(reference.masterTable(), others)
          : null;
    }
    if (leadsTo(master, contract.table(), new HashSet<>())) {
      return "the references go round in a circle, so no record could be the first to be valid";
    }
    String column = reference.masterColumn();
    Set<String> declared = master.columns().keySet();
    ColumnRule theirs = master.columns().get(column);
    if (theirs == null) {
      return isWrong(column, declared, master.newColumns() != Contract.NewColumns.ADD)
          ? "that table has no such column; " + ConfigErrors.suggest(column, declared)
          : null;
    }
    if (theirs.sensitive() != null) {
      return "that column is sensitive, so its table does not have the values";
    }
    ColumnRule ours = Objects.requireNonNull(contract.columns().get(reference.column()));
    return ours.type() != null
            && theirs.type() != null
            && ours.type().kind() != theirs.type().kind()
        ? "that column is a %s and this one a %s; give them one type"
            .formatted(theirs.type(), ours.type())
        : null;
  }

  private static boolean isWrong(String name, Set<String> known, boolean areAllKnown) {
    return areAllKnown || NearMatch.of(name, known) != null;
  }

  private boolean leadsTo(Contract from, String table, Set<String> seen) {
    return from.table().equals(table)
        || (seen.add(from.table())
            && from.feed().references().stream()
                .map(reference -> contracts.get(reference.masterTable()))
                .anyMatch(next -> next != null && leadsTo(next, table, seen)));
  }
}
