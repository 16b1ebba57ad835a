package io.sheetberg.draft;

import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.Contract;
import io.sheetberg.draft.Proposal.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Finds the settings under which a contract claims its own sheets and no others. */
final class ClaimFinder {
  private final Set<String> ownPlaces;
  private final List<SurveyedFile> files;
  private final Map<String, Optional<String>> columnByHeader = new HashMap<>();

  /**
   * @param files those with a sheet of the group
   */
  ClaimFinder(SheetGroup group, List<SurveyedFile> files) {
    this.ownPlaces = group.sheets().stream().map(ObservedTable::place).collect(Collectors.toSet());
    this.files = files;
  }

  /** The ways to claim, from the one that best survives a renamed sheet. */
  enum Way {
    HEADERS,
    STARRED_NAMES,
    NAMES,
    REQUIRED_COLUMNS,
    NAMES_AND_REQUIRED_COLUMNS
  }

  static Proposal by(Way way, Proposal plain, SheetGroup group, List<Field> alwaysFilled) {
    List<Field> required =
        plain.fields().stream()
            .map(field -> alwaysFilled.contains(field) ? field.asRequired() : field)
            .toList();
    Proposal strict = new Proposal(plain.table(), plain.notes(), plain.settings(), required);
    return switch (way) {
      case HEADERS -> plain;
      case STARRED_NAMES -> named(plain, group, FileGlobs::starDigits);
      case NAMES -> named(plain, group, name -> name);
      case REQUIRED_COLUMNS -> strict;
      case NAMES_AND_REQUIRED_COLUMNS -> named(strict, group, name -> name);
    };
  }

  /** The files in which the contract would miss one of its sheets or take another's. */
  Set<String> mistakes(Proposal proposal) {
    Contract contract = ContractsYaml.contract(proposal);
    Set<String> mistakes = new TreeSet<>();
    for (SurveyedFile file : files) {
      if (!file.sheets().stream().allMatch(tables -> isRight(contract, tables))) {
        mistakes.add(file.path());
      }
    }
    return mistakes;
  }

  private boolean isRight(Contract contract, List<ObservedTable> tables) {
    ObservedTable main = tables.get(0);
    boolean byHeaders = contract.sheets().isEmpty() || main.sheet().isEmpty();
    boolean isNamed = contract.matchesSheet(main.sheet());
    if (!byHeaders && !isNamed) {
      return !ownPlaces.contains(main.place());
    }
    if (tables.stream().skip(1).anyMatch(table -> fits(contract, table))) {
      return false;
    }
    // Of a named sheet's tables, the headers still have to pick the right one.
    boolean isClaimed = fits(contract, main) || (isNamed && tables.size() == 1);
    return ownPlaces.contains(main.place()) ? isClaimed : !isClaimed && !isNamed;
  }

  private boolean fits(Contract contract, ObservedTable table) {
    Set<String> found = new HashSet<>();
    for (ObservedTable.Column column : table.columns()) {
      columnByHeader
          .computeIfAbsent(
              table.period() + "/" + column.header(),
              key ->
                  Optional.ofNullable(contract.columnFor(column.header(), table.period()))
                      .map(ColumnRule::name))
          .ifPresent(found::add);
    }
    List<String> required =
        contract.columns().values().stream()
            .filter(ColumnRule::required)
            .map(ColumnRule::name)
            .toList();
    return required.isEmpty()
        ? found.size() * 2 >= contract.columns().size()
        : found.containsAll(required);
  }

  private static Proposal named(Proposal proposal, SheetGroup group, UnaryOperator<String> spell) {
    List<String> names =
        group.sheets().stream()
            .map(sheet -> spell.apply(sheet.sheet().strip()))
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    Map<String, List<String>> settings = new LinkedHashMap<>(proposal.settings());
    settings.put(Proposal.SHEETS, names);
    return new Proposal(proposal.table(), proposal.notes(), settings, proposal.fields());
  }
}
