package io.sheetberg.draft;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigEditor;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.draft.groups.SheetGroup;
import io.sheetberg.draft.groups.SheetGrouper;
import io.sheetberg.draft.survey.LandingSurvey;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.survey.SurveyedFile;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.values.Captions;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.Names;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes contracts for the files of a survey, and tries them in a dry run. */
public final class Drafter {

  /** Each round reads every file. The last only reports. */
  private static final int MOST_TRIALS = 4;

  /** What a draft is for. */
  public enum Purpose {
    /** A configuration of its own. */
    PRINT,
    /** A column matrix, which has a row for every header and so unpivots nothing. */
    MATRIX,
    /** An addition to the present configuration, whose contracts keep their sheets. */
    APPLY
  }

  /**
   * What a draft starts from.
   *
   * @param current gives the locale, and the passwords and encodings of files
   * @param currentText the YAML of {@code current}
   * @param areaName names the largest table, if its files and sheets do not
   * @param inUse the warehouse's tables, whose names are kept
   */
  public record Request(
      Purpose purpose, Config current, String currentText, String areaName, KnownColumns inUse) {}

  private final Request request;
  private final List<SurveyedFile> files;
  private final List<DraftedTable> tables = new ArrayList<>();
  private final Set<String> withNamedSheets = new HashSet<>();
  private List<SurveyedFile> trial = List.of();

  private Drafter(LandingSurvey survey, Request request) {
    this.request = request;
    Config current = request.current();
    this.files = mainTablesFirst(survey.read(isApplied() ? current : OpenSettings.only(current)));
  }

  /** Reads the files, proposes contracts and tries them. Nothing is loaded. */
  public static Draft draft(LandingSurvey survey, Request request) {
    Drafter drafter = new Drafter(survey, request);
    drafter.proposeAll();
    int trials = 0;
    do {
      drafter.trial = survey.read(drafter.config());
    } while (++trials < MOST_TRIALS && drafter.mend());
    return drafter.result();
  }

  private void proposeAll() {
    Set<String> names =
        new HashSet<>(isApplied() ? request.current().contracts().keySet() : Set.of());
    for (SheetGroup group : SheetGrouper.of(candidates())) {
      Multiset<String> loaded = LinkedHashMultiset.create();
      group.sheets().forEach(sheet -> loaded.add(loadedName(sheet)));
      String common = Multisets.copyHighestCountFirst(loaded).iterator().next();
      boolean isInUse =
          loaded.count(common) * 2 > loaded.size() && !request.inUse().of(common).isEmpty();
      boolean takesAreaName =
          tables.isEmpty() && group.isNameless() && !request.areaName().equalsIgnoreCase("landing");
      String wanted =
          isInUse ? common : takesAreaName ? Names.table(request.areaName()) : group.name();
      String name = wanted;
      for (int suffix = 2; isAnothersName(name, group) || !names.add(name); suffix++) {
        name = wanted + "_" + suffix;
      }
      propose(name, group, ways(group)).ifPresent(tables::add);
    }
  }

  /**
   * The largest table of each sheet, and its others if their captions come again in another file.
   */
  private List<ObservedTable> candidates() {
    SetMultimap<String, String> filesByCaption = HashMultimap.create();
    sheets().flatMap(List::stream).forEach(its -> filesByCaption.put(its.caption(), its.file()));
    filesByCaption.removeAll("");
    return sheets()
        .flatMap(
            sheet ->
                Stream.concat(
                    Stream.of(sheet.get(0)),
                    sheet.stream()
                        .skip(1)
                        .filter(
                            its -> takesCaptions() && !its.caption().equals(sheet.get(0).caption()))
                        .filter(its -> filesByCaption.get(its.caption()).size() > 1)))
        .toList();
  }

  /**
   * Of the contracts that share a sheet, only that of its largest table can do without captions.
   */
  private List<ClaimFinder.Way> ways(SheetGroup group) {
    Set<List<Object>> largest =
        sheets().map(sheet -> sheet.get(0).identity()).collect(Collectors.toSet());
    boolean needsCaptions =
        !group.sheets().stream().allMatch(its -> largest.contains(its.identity()));
    return Stream.of(ClaimFinder.Way.values())
        .filter(way -> way.goesByCaptions() ? takesCaptions() : !needsCaptions)
        .toList();
  }

  /** The matrix has no row for them. */
  private boolean takesCaptions() {
    return request.purpose() != Purpose.MATRIX;
  }

  /**
   * The table that has the sheet's rows. The survey knows no tables, whereas a load keeps a
   * qualifier or a caption in the name if the feed's table has it already.
   */
  private String loadedName(ObservedTable sheet) {
    SourceName source = SourceName.of(sheet.file());
    boolean isPlain = sheet.derivedName().equals(source.table(sheet.sheet()));
    return Stream.of(
            isPlain ? source.qualifiedTable(sheet.sheet()) : sheet.derivedName(),
            sheet.derivedName(),
            Captions.table(sheet.derivedName(), sheet.caption()))
        .filter(name -> !request.inUse().of(name).isEmpty())
        .findFirst()
        .orElse(sheet.derivedName());
  }

  /** Whether the name is that of a table in use which none of the group's sheets load into. */
  private boolean isAnothersName(String name, SheetGroup group) {
    return group.sheets().stream().noneMatch(sheet -> loadedName(sheet).equals(name))
        && files.stream()
            .flatMap(file -> file.tables().stream())
            .anyMatch(counts -> counts.table().equals(name))
        && !request.inUse().of(name).isEmpty();
  }

  private Optional<DraftedTable> propose(
      String name, SheetGroup group, List<ClaimFinder.Way> ways) {
    Locale locale = request.current().locale();
    Set<String> columnsInUse = request.inUse().of(name).keySet();
    TableProposer proposer =
        new TableProposer(
            name,
            files.stream()
                .filter(file -> file.problem() == null || !file.sheets().isEmpty())
                .toList(),
            OpenSettings.settings(request.current(), group),
            columnsInUse.isEmpty()
                ? request.inUse().of(group.commonestName()).keySet()
                : columnsInUse,
            locale == null ? null : DayOrder.of(locale),
            request.purpose());
    return proposer.propose(group, ways);
  }

  /** Changes the contracts that did harm in the last trial, and says whether there were any. */
  private boolean mend() {
    Set<String> loaded =
        files.stream()
            .filter(file -> file.problem() == null)
            .map(SurveyedFile::path)
            .collect(Collectors.toSet());
    Set<String> newlyHeld =
        trial.stream()
            .filter(file -> file.problem() != null && loaded.contains(file.path()))
            .map(SurveyedFile::path)
            .collect(Collectors.toSet());
    List<DraftedTable> before = List.copyOf(tables);
    tables.clear();
    before.forEach(table -> mended(table, newlyHeld).ifPresent(tables::add));
    return !tables.equals(before);
  }

  private Optional<DraftedTable> mended(DraftedTable table, Set<String> newlyHeld) {
    String name = table.proposal().table();
    if (isApplied() && table.losesTables(files, trial)) {
      return Optional.empty();
    }
    boolean takesWrongSheets = table.takesWrongSheets(trial);
    DraftedTable loosened = takesWrongSheets ? table : table.loosened(files, trial);
    if (!loosened.equals(table)
        || !(takesWrongSheets || table.group().files().anyMatch(newlyHeld::contains))) {
      return Optional.of(loosened);
    }
    // A contract's names guide the search for a header, so it may find one on a sheet where the
    // survey saw none. Such a contract must name its sheets or captions.
    if (!table.proposal().settings().containsKey(Proposal.CAPTIONS) && withNamedSheets.add(name)) {
      return propose(
          name,
          table.group(),
          ways(table.group()).stream().filter(ClaimFinder.Way::namesItsTables).toList());
    }
    return isApplied() && takesWrongSheets ? Optional.empty() : Optional.of(table);
  }

  private Draft result() {
    Set<List<Object>> claimed =
        tables.stream()
            .flatMap(table -> table.group().sheets().stream())
            .map(ObservedTable::identity)
            .collect(Collectors.toSet());
    return new Draft(
        files.size(),
        request.current().locale(),
        tables.stream().map(this::tried).toList(),
        sheets()
            .filter(sheet -> sheet.stream().noneMatch(its -> claimed.contains(its.identity())))
            .map(sheet -> sheet.get(0).place())
            .toList(),
        sheets()
            .filter(sheet -> sheet.size() > 1)
            .filter(sheet -> !sheet.stream().allMatch(its -> claimed.contains(its.identity())))
            .map(sheet -> sheet.get(0).place())
            .toList(),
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

  /**
   * The proposals as a configuration. The loader rejects two contracts whose patterns overlap even
   * if no file matches both, and a contract that it rejects is withdrawn.
   */
  private Config config() {
    while (true) {
      List<Proposal> proposals = tables.stream().map(DraftedTable::proposal).toList();
      try {
        return isApplied()
            ? ConfigLoader.parse(
                ConfigEditor.withContracts(request.currentText(), ContractsYaml.tables(proposals)),
                "draft")
            : ContractsYaml.config(request.current().locale(), proposals);
      } catch (ConfigException e) {
        String error = e.errors().get(0);
        if (!tables.removeIf(
            table -> error.contains(": tables." + table.proposal().table() + ":"))) {
          throw e;
        }
      }
    }
  }

  /** The sheets that may get a contract. */
  private Stream<List<ObservedTable>> sheets() {
    return files.stream()
        .flatMap(file -> file.sheets().stream())
        .filter(sheet -> !isApplied() || sheet.stream().noneMatch(ObservedTable::isClaimed));
  }

  private boolean isApplied() {
    return request.purpose() == Purpose.APPLY;
  }

  /** Puts the same table of a sheet first in every file: the one that is largest overall. */
  private static List<SurveyedFile> mainTablesFirst(List<SurveyedFile> files) {
    Map<String, Long> records = new HashMap<>();
    files.stream()
        .flatMap(file -> file.sheets().stream())
        .flatMap(List::stream)
        .forEach(table -> records.merge(table.derivedName(), table.records(), Long::sum));
    Comparator<ObservedTable> largestFirst =
        Comparator.comparingLong(table -> -records.getOrDefault(table.derivedName(), 0L));
    return files.stream()
        .map(
            file ->
                new SurveyedFile(
                    file.path(),
                    file.problem(),
                    file.sheets().stream()
                        .map(sheet -> sheet.stream().sorted(largestFirst).toList())
                        .toList(),
                    file.tables()))
        .toList();
  }
}
