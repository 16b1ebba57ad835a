package io.sheetberg.draft.columns;

import com.google.common.base.CharMatcher;
import io.sheetberg.contract.Glob;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.survey.RollingYears;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.Proposal.Field;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.values.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns proposed for a table: their names, aliases and types. */
public final class ColumnProposer {
  private final List<ObservedTable> sheets;
  private final List<ObservedHeader> headers;
  private final Map<Field, MergedColumn> merged = new LinkedHashMap<>();
  private final Set<String> takenKeys = new HashSet<>();

  private final Set<String> inUse;

  /** The columns that some sheets lack. */
  private final List<MergedColumn> partial;

  /** {@code inUse} are the columns that the table has already, the oldest first. */
  public ColumnProposer(List<ObservedTable> tables, Set<String> inUse) {
    this.inUse = inUse;
    this.sheets = RollingYears.respell(tables);
    this.headers = ObservedHeader.of(sheets);
    headers.forEach(seen -> takenKeys.add(seen.key()));
    List<MergedColumn> columns =
        ColumnMerger.of(sheets, headers.stream().filter(h -> !h.isRepeated()).toList());
    this.partial =
        columns.stream()
            .filter(
                column ->
                    column.sheets().cardinality() < sheets.size() && column.values().count() > 0)
            .toList();
    for (MergedColumn column : columns) {
      merged.put(field(column), column);
    }
  }

  /** The headers that a column of this name needs as aliases, with no star left to act as one. */
  public static List<String> aliases(String name, Collection<String> headers) {
    Set<String> keys = new HashSet<>(Set.of(Names.key(name)));
    return headers.stream()
        .filter(header -> !Names.column(header).equals(name) && keys.add(RollingYears.key(header)))
        .map(header -> header.replace('*', ' ').strip())
        .toList();
  }

  /** Each column, with the headers that fill it. */
  public Map<Field, MergedColumn> merged() {
    return merged;
  }

  /** The columns that every record on every sheet fills. */
  public List<Field> alwaysFilled() {
    long records = sheets.stream().mapToLong(ObservedTable::records).sum();
    return merged.entrySet().stream()
        .filter(column -> column.getValue().sheets().cardinality() == sheets.size())
        .filter(column -> column.getValue().values().count() == records)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** What a person should know about the columns together. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    List<String> repeated =
        headers.stream()
            .filter(ObservedHeader::isRepeated)
            .map(h -> SafeText.quoted(h.text()))
            .toList();
    if (!repeated.isEmpty()) {
      notes.add(
          "A sheet has these headers in two spellings, so they are not declared: "
              + SafeText.list(repeated));
    }
    List<String> passing =
        partial.stream()
            .filter(column -> successors(column).isEmpty())
            .map(column -> SafeText.quoted(column.main().text()))
            .toList();
    if (!passing.isEmpty()) {
      notes.add(
          Proposal.CHECK
              + "some sheets lack these columns, so a sum of one covers only some periods. Is that right? "
              + String.join(", ", passing));
    }
    return notes;
  }

  private Field field(MergedColumn column) {
    ObservedHeader main = column.main();
    List<String> spellings =
        column.headers().stream().flatMap(seen -> seen.spellings().stream()).toList();
    String name = nameInUse(spellings).orElseGet(() -> name(clearest(main)));
    List<String> aliases = aliases(name, spellings);
    List<ObservedHeader> named = column.headers().stream().filter(h -> !h.isUnnamed()).toList();
    if (named.stream().map(ObservedHeader::dateWords).distinct().count() > 1) {
      List<String> starred =
          named.stream()
              .map(header -> header.wording().starred(header.text()))
              .filter(alias -> alias.contains("*") && !Names.key(alias).isEmpty())
              .map(alias -> CharMatcher.whitespace().trimAndCollapseFrom(alias, ' '))
              .distinct()
              .sorted(Comparator.comparingInt(String::length))
              .filter(alias -> isOnlyMatch(ContractsYaml.alias(alias), column))
              .toList();
      if (!starred.isEmpty()) {
        String undated = Names.column(starred.get(0));
        name = takenKeys.add(Names.key(undated)) ? undated : name;
        List<Glob> globs = starred.stream().map(ContractsYaml::alias).toList();
        aliases =
            Stream.concat(
                    starred.stream(),
                    aliases(name, spellings).stream()
                        .filter(alias -> globs.stream().noneMatch(glob -> glob.matches(alias))))
                .toList();
      } else if (takenKeys.add("value")) {
        name = "value";
        aliases = aliases(name, spellings);
      }
    }
    String type = Objects.toString(column.values().tightestType(), null);
    return new Field(name, type, aliases, false, notes(column));
  }

  private Optional<String> nameInUse(List<String> spellings) {
    Set<String> names =
        spellings.stream()
            .filter(header -> RollingYears.placeholders(header).isEmpty())
            .map(Names::column)
            .collect(Collectors.toSet());
    return inUse.stream().filter(names::contains).findFirst();
  }

  /** "Net amount" makes a better name than "NetAmount", however common that is. */
  private static String clearest(ObservedHeader header) {
    return Stream.concat(Stream.of(header.text()), header.spellings().stream())
        .max(Comparator.comparingInt(text -> Names.words(text).length()))
        .orElseThrow();
  }

  private String name(String header) {
    if (RollingYears.placeholders(header).isEmpty()) {
      return Names.column(header);
    }
    String name = RollingYears.name(header);
    while (!takenKeys.add(Names.key(name))) {
      name += "_dated";
    }
    return name;
  }

  private boolean isOnlyMatch(Glob glob, MergedColumn column) {
    Set<ObservedHeader> own = Set.copyOf(column.headers());
    return headers.stream().allMatch(seen -> own.contains(seen) || !glob.matches(seen.text()));
  }

  /** The headers that stand only on sheets that lack the column. */
  private List<String> successors(MergedColumn column) {
    return partial.contains(column)
        ? partial.stream()
            .filter(other -> !other.sharesASheetWith(column))
            .map(other -> SafeText.quoted(other.main().text()))
            .toList()
        : List.of();
  }

  private List<String> notes(MergedColumn column) {
    List<String> notes = new ArrayList<>(column.notes());
    List<String> others = successors(column);
    if (!others.isEmpty() && notes.stream().noneMatch(note -> note.startsWith(Proposal.CHECK))) {
      notes.add(
          Proposal.CHECK
              + "was this column renamed? No sheet has it together with "
              + SafeText.list(others)
              + ".");
    }
    if (column.values().isMixed()) {
      notes.add(
          Proposal.CHECK
              + "only string fits every sheet. Under another type, rows with other values are invalid.");
    }
    List<String> has =
        column.sheets().stream().mapToObj(at -> sheets.get(at).label()).distinct().toList();
    String examples = String.join(" | ", column.values().examples());
    String coverage =
        column.sheets().cardinality() == sheets.size()
            ? ""
            : "on %s of %s sheets (%s); "
                .formatted(column.sheets().cardinality(), sheets.size(), SafeText.list(has));
    notes.add(coverage + (examples.isEmpty() ? "no value yet" : examples));
    return notes;
  }
}
