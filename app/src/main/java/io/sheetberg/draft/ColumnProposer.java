package io.sheetberg.draft;

import io.sheetberg.contract.Glob;
import io.sheetberg.draft.Proposal.Field;
import io.sheetberg.values.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The columns proposed for a table: their names, aliases and types. */
final class ColumnProposer {
  private final List<ObservedTable> sheets;
  private final List<ObservedHeader> headings;
  private final Map<Field, MergedColumn> strands = new LinkedHashMap<>();
  private final Set<String> takenKeys = new HashSet<>();

  ColumnProposer(List<ObservedTable> sightings) {
    this.sheets = RollingYears.respell(sightings);
    this.headings = ObservedHeader.of(sheets);
    headings.forEach(heading -> takenKeys.add(heading.key()));
    for (MergedColumn strand :
        ColumnMerger.of(sheets, headings.stream().filter(h -> !h.isRepeated()).toList())) {
      strands.put(field(strand), strand);
    }
  }

  /** The headers that a column of this name needs as aliases, with no star left to act as one. */
  static List<String> aliases(String name, Collection<String> headers) {
    Set<String> keys = new HashSet<>(Set.of(Names.key(name)));
    return headers.stream()
        .filter(header -> !Names.column(header).equals(name) && keys.add(RollingYears.key(header)))
        .map(header -> header.replace('*', ' ').strip())
        .toList();
  }

  /** Each column, with the headings that fill it. */
  Map<Field, MergedColumn> strands() {
    return strands;
  }

  /** The columns that every record on every sheet fills. */
  List<Field> alwaysFilled() {
    long records = sheets.stream().mapToLong(ObservedTable::records).sum();
    return strands.entrySet().stream()
        .filter(column -> column.getValue().sheets().cardinality() == sheets.size())
        .filter(column -> column.getValue().values().count() == records)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** What a person should know about the columns together. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    List<String> repeated =
        headings.stream()
            .filter(ObservedHeader::isRepeated)
            .map(h -> SafeText.quoted(h.text()))
            .toList();
    if (!repeated.isEmpty()) {
      notes.add(
          "A sheet has these headers twice, so they are not declared and load with _1, _2: "
              + SafeText.list(repeated));
    }
    return notes;
  }

  private Field field(MergedColumn strand) {
    ObservedHeader main = strand.main();
    List<String> spellings =
        strand.headings().stream().flatMap(heading -> heading.spellings().stream()).toList();
    String name = name(main.text());
    List<String> aliases = aliases(name, spellings);
    if (strand.headings().stream().map(h -> h.wording().stamps()).distinct().count() > 1) {
      String starred = main.wording().starred(main.text());
      Glob glob = Names.key(starred).isEmpty() ? null : ContractsYaml.alias(starred);
      if (glob != null && isOnlyMatch(glob, strand)) {
        name = takenKeys.add(Names.key(Names.column(starred))) ? Names.column(starred) : name;
        aliases =
            Stream.concat(
                    Stream.of(starred),
                    aliases(name, spellings).stream().filter(alias -> !glob.matches(alias)))
                .toList();
      } else if (takenKeys.add("value")) {
        name = "value";
        aliases = aliases(name, spellings);
      }
    }
    String type = Objects.toString(strand.values().tightestType(), null);
    return new Field(name, type, aliases, false, notes(strand));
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

  private boolean isOnlyMatch(Glob glob, MergedColumn strand) {
    Set<ObservedHeader> own = Set.copyOf(strand.headings());
    return headings.stream()
        .allMatch(heading -> own.contains(heading) || !glob.matches(heading.text()));
  }

  private List<String> notes(MergedColumn strand) {
    List<String> notes = new ArrayList<>(strand.notes());
    if (strand.values().isMixed()) {
      notes.add(
          Proposal.CHECK
              + "only string fits every sheet. Under another type, rows with other values are invalid.");
    }
    List<String> has =
        strand.sheets().stream().mapToObj(at -> sheets.get(at).label()).distinct().toList();
    String examples = String.join(" | ", strand.values().examples());
    String coverage =
        strand.sheets().cardinality() == sheets.size()
            ? ""
            : "on %s of %s sheets (%s); "
                .formatted(strand.sheets().cardinality(), sheets.size(), SafeText.list(has));
    notes.add(coverage + (examples.isEmpty() ? "no value yet" : examples));
    return notes;
  }
}
