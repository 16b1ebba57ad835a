package io.sheetberg.draft;

import static io.sheetberg.terminal.TerminalText.count;

import io.sheetberg.contract.Contract;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A group of sheets with the contract that is proposed for it. */
public record DraftedTable(SheetGroup group, ColumnProposer fields, Proposal proposal) {
  /** The matrix lists every sheet. */
  private static final int MOST_SHEETS_LISTED = 24;

  /**
   * A file whose sheets no setting tells apart is left out, and loads under derived names.
   *
   * @param files all that can be read
   * @param opening further settings, which its files need to be opened
   * @return empty if nothing is left to declare
   */
  static Optional<DraftedTable> of(
      String name,
      SheetGroup group,
      List<SurveyedFile> files,
      Map<String, List<String>> opening,
      List<ClaimFinder.Way> ways) {
    Set<String> own = group.files().collect(Collectors.toCollection(TreeSet::new));
    ColumnProposer fields = new ColumnProposer(group.sheets());
    if (fields.merged().isEmpty()) {
      return Optional.empty();
    }
    List<String> others =
        files.stream().map(SurveyedFile::path).filter(path -> !own.contains(path)).toList();
    Map<String, List<String>> settings = new LinkedHashMap<>();
    settings.put(Proposal.FILES, FileGlobs.of(own, others));
    settings.putAll(opening);
    Proposal plain =
        new Proposal(name, notes(group, fields), settings, List.copyOf(fields.merged().keySet()));
    Contract contract = ContractsYaml.contract(plain);
    ClaimFinder claim =
        new ClaimFinder(group, files.stream().filter(f -> contract.matchesFile(f.path())).toList());
    Set<String> fewest = own;
    for (ClaimFinder.Way way : ways) {
      Proposal proposal = ClaimFinder.by(way, plain, group, fields.alwaysFilled());
      Set<String> mistakes = claim.mistakes(proposal);
      if (mistakes.isEmpty()) {
        return Optional.of(new DraftedTable(group, fields, proposal));
      }
      fewest = mistakes.size() < fewest.size() && own.containsAll(mistakes) ? mistakes : fewest;
    }
    Set<String> leftOut = fewest;
    List<ObservedTable> rest =
        group.sheets().stream().filter(sheet -> !leftOut.contains(sheet.file())).toList();
    return rest.isEmpty()
        ? Optional.empty()
        : of(name, new SheetGroup(rest, group.doubt()), files, opening, ways);
  }

  /** Whether a dry run gave it the wrong sheets, or held one of its files that loaded before. */
  boolean isMisclaimed(List<SurveyedFile> trial, Set<String> newlyHeld) {
    Set<List<String>> own =
        group.sheets().stream()
            .map(sheet -> List.of(sheet.file(), sheet.sheet()))
            .collect(Collectors.toSet());
    Set<List<String>> taken = new HashSet<>();
    for (SurveyedFile file : trial) {
      file.tables().stream()
          .filter(counts -> counts.table().equals(proposal.table()))
          .forEach(counts -> taken.add(List.of(file.path(), counts.sheet())));
    }
    return !taken.equals(own) || group.files().anyMatch(newlyHeld::contains);
  }

  private static List<String> notes(SheetGroup group, ColumnProposer fields) {
    List<ObservedTable> sheets = group.sheets();
    List<String> notes = new ArrayList<>();
    notes.add(count(group.records(), "record") + " on " + count(sheets.size(), "sheet") + ":");
    int first = Math.max(0, sheets.size() - MOST_SHEETS_LISTED);
    if (first > 0) {
      notes.add("  " + count(first, "earlier sheet") + ", from " + sheets.get(0).label());
    }
    sheets.subList(first, sheets.size()).forEach(sheet -> notes.add("  " + describe(sheet)));
    if (group.doubt() != null) {
      notes.add(Proposal.CHECK + group.doubt());
    }
    notes.addAll(fields.notes());
    return notes;
  }

  private static String describe(ObservedTable sheet) {
    return "%s: %s, header in %s, %s by %s"
        .formatted(
            sheet.period() == null ? "no period" : sheet.period(),
            sheet.place(),
            sheet.head().headerRows().stream()
                .map(String::valueOf)
                .collect(Collectors.joining("+", "row ", "")),
            count(sheet.records(), "record"),
            count(sheet.columns().size(), "column"));
  }
}
