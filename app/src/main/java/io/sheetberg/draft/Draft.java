package io.sheetberg.draft;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.number;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.values.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Contracts proposed for the files of a survey, and tried on them. */
public final class Draft {

  private static final int MOST_FILES_LISTED = 50;

  private final Config current;
  private final List<SurveyedFile> files;
  private final List<DraftedTable> tables = new ArrayList<>();
  private final List<SurveyedFile> trial;

  /**
   * @param current gives the locale, and the passwords and encodings of files
   * @param areaName names the largest table, if its files and sheets do not
   */
  public Draft(LandingSurvey survey, Config current, String areaName) {
    this.current = current;
    this.files = survey.read(OpenSettings.only(current));
    Set<String> names = new HashSet<>();
    for (SheetGroup group : SheetGrouper.of(sheets().map(sheet -> sheet.get(0)).toList())) {
      boolean takesAreaName =
          names.isEmpty() && group.isNameless() && !areaName.equalsIgnoreCase("landing");
      String wanted = takesAreaName ? Names.table(areaName) : group.name();
      String name = wanted;
      for (int suffix = 2; !names.add(name); suffix++) {
        name = wanted + "_" + suffix;
      }
      propose(name, group, List.of(ClaimFinder.Way.values())).ifPresent(tables::add);
    }
    List<SurveyedFile> first = survey.read(config());
    this.trial = nameStraySheets(first) ? survey.read(config()) : first;
  }

  public String yaml() {
    Map<String, Map<String, List<SurveyedFile.Outcome>>> outcomes = new HashMap<>();
    for (SurveyedFile file : trial) {
      for (SurveyedFile.Outcome outcome : file.tables()) {
        outcomes
            .computeIfAbsent(outcome.table(), table -> new LinkedHashMap<>())
            .computeIfAbsent(file.path(), path -> new ArrayList<>())
            .add(outcome);
      }
    }
    List<Proposal> proposals =
        tables.stream()
            .map(DraftedTable::proposal)
            .map(table -> tried(table, outcomes.getOrDefault(table.table(), Map.of())))
            .toList();
    return ContractsYaml.write(introduction(), current.locale(), proposals);
  }

  public void writeMatrix(Path file) {
    MatrixWriter.write(tables, file);
  }

  private Optional<DraftedTable> propose(
      String name, SheetGroup group, List<ClaimFinder.Way> ways) {
    List<SurveyedFile> readable =
        files.stream().filter(file -> file.problem() == null || !file.sheets().isEmpty()).toList();
    return DraftedTable.of(name, group, readable, OpenSettings.settings(current, group), ways);
  }

  /**
   * A contract's names guide the search for a header, so it may find one on a sheet where the
   * survey saw none. Such a contract must name its sheets. Returns whether any was changed.
   */
  private boolean nameStraySheets(List<SurveyedFile> tried) {
    Set<String> newlyHeld = new HashSet<>();
    for (int at = 0; at < files.size(); at++) {
      if (files.get(at).problem() == null && tried.get(at).problem() != null) {
        newlyHeld.add(files.get(at).path());
      }
    }
    List<DraftedTable> before = List.copyOf(tables);
    List<ClaimFinder.Way> byName =
        List.of(ClaimFinder.Way.NAMES, ClaimFinder.Way.NAMES_AND_REQUIRED_COLUMNS);
    tables.clear();
    for (DraftedTable table : before) {
      if (table.isAstray(tried, newlyHeld)) {
        propose(table.proposal().table(), table.group(), byName).ifPresent(tables::add);
      } else {
        tables.add(table);
      }
    }
    return !tables.equals(before);
  }

  /** The loader refuses some overlaps that no file shows. Such a contract is withdrawn. */
  private Config config() {
    while (true) {
      try {
        return ContractsYaml.config(
            current.locale(), tables.stream().map(DraftedTable::proposal).toList());
      } catch (ConfigException e) {
        String error = e.errors().get(0);
        if (!tables.removeIf(
            table -> error.contains(": tables." + table.proposal().table() + ":"))) {
          throw e;
        }
      }
    }
  }

  private Stream<List<ObservedTable>> sheets() {
    return files.stream().flatMap(file -> file.sheets().stream());
  }

  private List<String> introduction() {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Contracts drafted from %s. They load as they stand; each CHECK needs a person's answer."
            .formatted(count(files.size(), "file")));
    notes.add(
        "Sheets that no contract claims load under derived names. To leave a table out, delete its"
            + " contract and set `unmatched: ignore`.");
    Set<String> claimed =
        tables.stream()
            .flatMap(table -> table.group().sheets().stream())
            .map(ObservedTable::place)
            .collect(Collectors.toSet());
    list(
        notes,
        "No contract is proposed for these, which lack headers or cannot be told from other sheets:",
        sheets().map(sheet -> sheet.get(0).place()).filter(place -> !claimed.contains(place)));
    list(
        notes,
        "These hold several tables, and a contract takes only the largest:",
        sheets().filter(sheet -> sheet.size() > 1).map(sheet -> sheet.get(0).place()));
    list(
        notes,
        "No table was found in:",
        files.stream()
            .filter(file -> file.problem() == null && file.sheets().isEmpty())
            .map(SurveyedFile::path));
    list(
        notes,
        Proposal.CHECK + "these would fail or be held:",
        trial.stream()
            .filter(file -> file.problem() != null)
            .map(file -> file.path() + ": " + file.problem()));
    return notes;
  }

  private static void list(List<String> notes, String lead, Stream<String> items) {
    List<String> all = items.toList();
    if (!all.isEmpty()) {
      notes.addAll(List.of("", lead));
      all.stream().limit(MOST_FILES_LISTED).forEach(item -> notes.add("  " + item));
      if (all.size() > MOST_FILES_LISTED) {
        notes.add("  and " + number(all.size() - MOST_FILES_LISTED) + " more");
      }
    }
  }

  private static Proposal tried(Proposal proposal, Map<String, List<SurveyedFile.Outcome>> byFile) {
    List<SurveyedFile.Outcome> all = byFile.values().stream().flatMap(List::stream).toList();
    List<String> notes = new ArrayList<>(proposal.notes());
    notes.add(
        "Tried on %s: %s valid, %s invalid."
            .formatted(
                count(byFile.size(), "file"),
                number(all.stream().mapToLong(SurveyedFile.Outcome::valid).sum()),
                number(all.stream().mapToLong(SurveyedFile.Outcome::invalid).sum())));
    byFile.entrySet().stream()
        .flatMap(
            file ->
                file.getValue().stream()
                    .filter(outcome -> outcome.firstError() != null)
                    .map(
                        outcome ->
                            "The first is in " + file.getKey() + ", " + outcome.firstError()))
        .findFirst()
        .ifPresent(notes::add);
    return proposal.withNotes(notes);
  }
}
