package io.sheetberg.draft;

import io.sheetberg.draft.groups.Places;
import io.sheetberg.draft.groups.SenderNames;
import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.Proposal.Field;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.values.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proposes columns for what differs from sheet to sheet outside the table: labels and names. */
final class ContextProposer {
  /**
   * These say when a file was made and by whom. As columns they would make a second export of the
   * same records look new, and the period is in {@code source_period} already.
   */
  private static final Pattern ABOUT_THE_FILE =
      Pattern.compile(
          "\\b(?:by|date|time|period|month|quarter|year|week|as at|as of|printed|run|generated|exported|created|signed|user|author|contact|page|version|total|count|notes?|source)\\b");

  private static final int LONGEST_VALUE = 80;

  private final List<ObservedTable> sheets;
  private final Set<String> taken = new HashSet<>();
  private final List<Field> fields = new ArrayList<>();
  private final @Nullable SenderNames senders;
  private @Nullable String senderColumn;

  ContextProposer(List<ObservedTable> sheets) {
    this.sheets = sheets;
    this.senders = SenderNames.of(sheets).orElse(null);
    Names.LINEAGE.forEach(name -> taken.add(Names.key(name)));
    taken.addAll(List.of(Proposal.PERIOD, Proposal.AMOUNT));
    sheets.forEach(sheet -> sheet.columns().forEach(column -> taken.add(column.key())));
    Map<String, String> labels = new LinkedHashMap<>();
    sheets.forEach(
        sheet ->
            sheet
                .labelled()
                .keySet()
                .forEach(label -> labels.putIfAbsent(Names.key(label), label)));
    labels.values().forEach(this::proposeLabel);
    if (senders != null && senderColumn == null) {
      proposeSender(senders);
    }
  }

  /** The column that tells the sheets of one period apart, if there is one. */
  Optional<String> senderColumn() {
    return Optional.ofNullable(senderColumn);
  }

  /** A sheet's value of {@link #senderColumn}, or nothing. */
  String sender(ObservedTable sheet) {
    return senders == null || senderColumn == null ? "" : senders.of(sheet);
  }

  Proposal addTo(Proposal proposal) {
    List<Field> all = new ArrayList<>(proposal.fields());
    Set<String> names = all.stream().map(Field::name).collect(Collectors.toSet());
    fields.stream().filter(field -> !names.contains(field.name())).forEach(all::add);
    return proposal.withFields(all);
  }

  private void proposeLabel(String label) {
    List<String> values =
        sheets.stream()
            .map(sheet -> value(sheet, label))
            .filter(value -> !value.isEmpty())
            .toList();
    List<String> distinct = values.stream().distinct().toList();
    // A number that never recurs is a figure, which every record would repeat. One that does is a
    // code.
    boolean areWords = distinct.stream().allMatch(ContextProposer::isWords);
    if (values.size() * 2 <= sheets.size()
        || distinct.size() < 2
        || !(areWords
            || (distinct.size() * 2 <= values.size()
                && distinct.stream().allMatch(value -> value.matches("\\w+"))))
        || Names.key(label).isEmpty()
        || ABOUT_THE_FILE.matcher(Names.words(label)).find()
        || !taken.add(Names.key(Names.column(label)))) {
      return;
    }
    add(Names.column(label), "label", label.replace('*', ' ').strip(), distinct);
    SenderNames names = senders;
    if (names != null
        && sheets.stream()
            .allMatch(sheet -> Names.key(value(sheet, label)).equals(Names.key(names.of(sheet))))) {
      senderColumn = Names.column(label);
    }
  }

  private void proposeSender(SenderNames names) {
    String name = Places.kindOf(names.distinct()).orElse("sender");
    if (!taken.add(name)) {
      name = "sender_" + (name.equals("sender") ? "name" : name);
      if (!taken.add(Names.key(name))) {
        return;
      }
    }
    senderColumn = name;
    add(name, names.setting(), names.pattern(), names.distinct());
  }

  private void add(String name, String setting, String value, List<String> examples) {
    String shown =
        examples.stream().limit(3).map(SafeText::example).collect(Collectors.joining(" | "));
    fields.add(new Field(name, "string", List.of(), false, Map.of(setting, value), List.of(shown)));
  }

  private static boolean isWords(String value) {
    return value.length() <= LONGEST_VALUE
        && value.codePoints().anyMatch(Character::isLetter)
        && HeaderWording.of(value).dateWords().stream().allMatch(word -> word.matches("\\d{1,3}"));
  }

  private static String value(ObservedTable sheet, String label) {
    return sheet.labelled().entrySet().stream()
        .filter(entry -> Names.key(entry.getKey()).equals(Names.key(label)))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }
}
