package io.sheetberg.draft;

import static io.sheetberg.terminal.TerminalText.count;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.sheetberg.contract.Contract;
import io.sheetberg.draft.columns.ColumnProposer;
import io.sheetberg.draft.groups.SheetGroup;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.survey.SurveyedFile;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.values.DayOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the contract of one table.
 *
 * @param files all that can be read
 * @param opening further settings, which its files need to be opened
 * @param columnsInUse the columns that the table has already, the oldest first
 */
record TableProposer(
    String name,
    List<SurveyedFile> files,
    Map<String, List<String>> opening,
    Set<String> columnsInUse,
    @Nullable DayOrder order,
    Drafter.Purpose purpose) {

  /** The matrix lists every sheet. */
  private static final int MOST_SHEETS_LISTED = 24;

  /**
   * A file whose sheets no setting tells apart is left out, and loads under derived names. Empty if
   * nothing is left to declare.
   */
  Optional<DraftedTable> propose(SheetGroup named, List<ClaimFinder.Way> ways) {
    PublicationDates dates = new PublicationDates(named.sheets(), order);
    SheetGroup group = new SheetGroup(dates.sheets(), named.doubt());
    ContextProposer context = new ContextProposer(group.sheets());
    PeriodsAcross across =
        new PeriodsAcross(
            purpose == Drafter.Purpose.MATRIX ? List.of() : group.sheets(), context, order);
    ColumnProposer fields =
        new ColumnProposer(
            across.isProposed() ? across.keptColumns() : group.sheets(), columnsInUse);
    if (fields.merged().isEmpty()) {
      return Optional.empty();
    }
    Set<String> own = group.files().collect(Collectors.toCollection(TreeSet::new));
    Map<String, List<String>> settings = new LinkedHashMap<>();
    settings.put(Proposal.FILES, FileGlobs.of(own, unrelatedFiles(group, own)));
    settings.putAll(opening);
    Proposal plain =
        context.addTo(
            across.addTo(
                dates.addTo(
                    new Proposal(
                        name,
                        notes(group, fields),
                        settings,
                        List.copyOf(fields.merged().keySet())))));
    Contract contract = ContractsYaml.contract(plain);
    ClaimFinder claim =
        new ClaimFinder(
            group, files.stream().filter(file -> contract.matchesFile(file.path())).toList());
    Set<String> fewest = own;
    for (ClaimFinder.Way way : ways) {
      Proposal proposal =
          ClaimFinder.by(
              way, plain, group, across.isProposed() ? List.of() : fields.alwaysFilled());
      Set<String> mistakes = claim.mistakes(proposal);
      if (mistakes.isEmpty()) {
        return Optional.of(new DraftedTable(named, fields, proposal));
      }
      fewest = mistakes.size() < fewest.size() && own.containsAll(mistakes) ? mistakes : fewest;
    }
    List<ObservedTable> rest = without(named.sheets(), fewest);
    return rest.isEmpty() ? Optional.empty() : propose(new SheetGroup(rest, named.doubt()), ways);
  }

  /** The sheets of the other files; failing that, those under the commonest tab name. */
  private static List<ObservedTable> without(List<ObservedTable> sheets, Set<String> files) {
    List<ObservedTable> rest =
        sheets.stream().filter(sheet -> !files.contains(sheet.file())).toList();
    Multiset<String> tabs = LinkedHashMultiset.create();
    sheets.forEach(sheet -> tabs.add(sheet.sheet()));
    if (!rest.isEmpty() || tabs.elementSet().size() == 1) {
      return rest;
    }
    String commonest = Multisets.copyHighestCountFirst(tabs).iterator().next();
    return sheets.stream().filter(sheet -> sheet.sheet().equals(commonest)).toList();
  }

  /**
   * The files that {@code files} must not match. An edition of the same workbook that lacks this
   * table is not among them, as long as its tabs are those of the other editions.
   */
  private List<String> unrelatedFiles(SheetGroup group, Set<String> own) {
    Set<String> tabs =
        group.sheets().stream().map(ObservedTable::sheet).collect(Collectors.toSet());
    Set<List<String>> siblings =
        files.stream()
            .filter(file -> own.contains(file.path()) && file.sheets().size() > 1)
            .flatMap(file -> file.sheets().stream())
            .map(TableProposer::tab)
            .collect(Collectors.toSet());
    return files.stream()
        .filter(file -> !own.contains(file.path()))
        .filter(
            file ->
                file.sheets().stream().noneMatch(sheet -> siblings.contains(tab(sheet)))
                    || file.sheets().stream()
                        .anyMatch(sheet -> tabs.contains(sheet.get(0).sheet())))
        .map(SurveyedFile::path)
        .toList();
  }

  /** A tab's name and its headers. */
  private static List<String> tab(List<ObservedTable> sheet) {
    List<String> tab = new ArrayList<>(List.of(sheet.get(0).sheet()));
    sheet.get(0).columns().forEach(column -> tab.add(column.key()));
    return tab;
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
