package io.sheetberg.draft;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.values.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes contracts for the files of a survey, and tries them in a dry run. */
public final class Drafter {

  private final Config current;
  private final List<SurveyedFile> files;
  private final List<DraftedTable> tables = new ArrayList<>();
  private final List<SurveyedFile> trial;

  private Drafter(LandingSurvey survey, Config current, String areaName) {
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
    this.trial = nameSheetsWhereMisclaimed(first) ? survey.read(config()) : first;
  }

  /**
   * Reads the files, proposes contracts and tries them. Nothing is loaded.
   *
   * @param current gives the locale, and the passwords and encodings of files
   * @param areaName names the largest table, if its files and sheets do not
   */
  public static Draft draft(LandingSurvey survey, Config current, String areaName) {
    return new Drafter(survey, current, areaName).result();
  }

  private Draft result() {
    Set<String> claimed =
        tables.stream()
            .flatMap(table -> table.group().sheets().stream())
            .map(ObservedTable::place)
            .collect(Collectors.toSet());
    return new Draft(
        files.size(),
        current.locale(),
        tables.stream().map(this::tried).toList(),
        sheets()
            .map(sheet -> sheet.get(0).place())
            .filter(place -> !claimed.contains(place))
            .toList(),
        sheets().filter(sheet -> sheet.size() > 1).map(sheet -> sheet.get(0).place()).toList(),
        files.stream()
            .filter(file -> file.problem() == null && file.sheets().isEmpty())
            .map(SurveyedFile::path)
            .toList(),
        trial.stream()
            .flatMap(
                file ->
                    Stream.ofNullable(file.problem())
                        .map(problem -> new Draft.FileProblem(file.path(), problem)))
            .toList());
  }

  private Draft.TriedContract tried(DraftedTable table) {
    Set<String> paths = new HashSet<>();
    long valid = 0;
    long invalid = 0;
    Draft.FileProblem firstError = null;
    for (SurveyedFile file : trial) {
      for (SurveyedFile.TableCounts counts : file.tables()) {
        if (counts.table().equals(table.proposal().table())) {
          paths.add(file.path());
          valid += counts.valid();
          invalid += counts.invalid();
          if (firstError == null && counts.firstError() != null) {
            firstError = new Draft.FileProblem(file.path(), counts.firstError());
          }
        }
      }
    }
    return new Draft.TriedContract(table, paths.size(), valid, invalid, firstError);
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
  private boolean nameSheetsWhereMisclaimed(List<SurveyedFile> tried) {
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
      if (table.isMisclaimed(tried, newlyHeld)) {
        propose(table.proposal().table(), table.group(), byName).ifPresent(tables::add);
      } else {
        tables.add(table);
      }
    }
    return !tables.equals(before);
  }

  /**
   * The proposals as a configuration. The loader rejects two contracts whose patterns overlap even
   * if no file matches both, and a contract that it rejects is withdrawn.
   */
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
}
