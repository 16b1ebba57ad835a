package io.sheetberg.draft;

import io.sheetberg.conform.binding.ClaimRule;
import io.sheetberg.conform.binding.HeaderMatcher;
import io.sheetberg.draft.groups.SheetGroup;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.survey.SurveyedFile;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.Proposal.Field;
import io.sheetberg.layout.TableHead;
import io.sheetberg.values.Captions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Finds the settings under which a contract claims its own sheets and no others. */
final class ClaimFinder {
  private final Set<List<Object>> own;
  private final List<SurveyedFile> files;

  /**
   * @param files those that the contract's {@code files} match
   */
  ClaimFinder(SheetGroup group, List<SurveyedFile> files) {
    this.own = group.sheets().stream().map(ObservedTable::identity).collect(Collectors.toSet());
    this.files = files;
  }

  /** The ways to claim, from the one that best survives a renamed sheet. */
  enum Way {
    HEADERS,
    STARRED_NAMES,
    NAMES,
    REQUIRED_COLUMNS,
    EVERY_SHEET,
    NAMES_AND_REQUIRED_COLUMNS,
    CAPTIONS,
    LONGEST_TITLES;

    boolean goesByCaptions() {
      return this == CAPTIONS || this == LONGEST_TITLES;
    }

    /** Whether it leaves nothing to the headers alone. */
    boolean namesItsTables() {
      return this == NAMES || this == NAMES_AND_REQUIRED_COLUMNS || goesByCaptions();
    }
  }

  static Proposal by(Way way, Proposal plain, SheetGroup group, List<Field> alwaysFilled) {
    List<Field> required =
        plain.fields().stream()
            .map(field -> alwaysFilled.contains(field) ? field.asRequired() : field)
            .toList();
    Proposal strict = plain.withFields(required);
    return switch (way) {
      case HEADERS -> plain;
      case STARRED_NAMES -> named(plain, group, FileGlobs::starDigits);
      case NAMES -> named(plain, group, name -> name);
      case REQUIRED_COLUMNS -> strict;
      case EVERY_SHEET -> named(plain, group, name -> "*");
      case NAMES_AND_REQUIRED_COLUMNS -> named(strict, group, name -> name);
      case CAPTIONS -> captioned(plain, group, ObservedTable::caption);
      case LONGEST_TITLES -> captioned(plain, group, ClaimFinder::longestTitle);
    };
  }

  /** The files in which the contract would miss one of its sheets or take another's. */
  Set<String> mistakes(Proposal proposal) {
    HeaderMatcher matcher = new HeaderMatcher(ContractsYaml.contract(proposal));
    Set<String> mistakes = new TreeSet<>();
    for (SurveyedFile file : files) {
      if (!file.sheets().stream().allMatch(tables -> isRight(matcher, tables))) {
        mistakes.add(file.path());
      }
    }
    return mistakes;
  }

  /** Whether the contract takes just its own tables of a sheet. */
  private boolean isRight(HeaderMatcher matcher, List<ObservedTable> tables) {
    ObservedTable largest = tables.get(0);
    ClaimRule rule = new ClaimRule(matcher.in(largest.period()));
    List<TableHead> heads =
        tables.stream()
            .map(ObservedTable::head)
            .sorted(Comparator.comparingInt(TableHead::index))
            .toList();
    boolean isClaimed = rule.claims(largest.sheet(), false, heads);
    List<TableHead> wanted =
        tables.stream()
            .filter(its -> own.contains(its.identity()))
            .map(ObservedTable::head)
            .toList();
    if (wanted.isEmpty()) {
      return !isClaimed;
    }
    return isClaimed
        && heads.stream().filter(head -> rule.takes(head, heads)).toList().equals(wanted);
  }

  private static Proposal named(Proposal proposal, SheetGroup group, UnaryOperator<String> spell) {
    List<String> names =
        group.sheets().stream()
            .map(sheet -> spell.apply(sheet.sheet().strip()))
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    return with(proposal, Proposal.SHEETS, names);
  }

  private static Proposal captioned(
      Proposal proposal, SheetGroup group, Function<ObservedTable, String> caption) {
    return with(
        proposal,
        Proposal.CAPTIONS,
        group.sheets().stream().map(caption).filter(words -> !words.isEmpty()).distinct().toList());
  }

  /** The line nearest to a table may only give its unit or its region. */
  private static String longestTitle(ObservedTable table) {
    return table.head().titles().stream()
        .map(Captions::words)
        .max(Comparator.comparingInt(String::length))
        .orElse("");
  }

  private static Proposal with(Proposal proposal, String key, List<String> values) {
    Map<String, List<String>> settings = new LinkedHashMap<>(proposal.settings());
    settings.put(key, values);
    return new Proposal(proposal.table(), proposal.notes(), settings, proposal.fields());
  }
}
