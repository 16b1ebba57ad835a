package io.sheetberg.draft.matrix;

import com.google.common.collect.ImmutableMap;
import io.sheetberg.contract.ConfigException;
import io.sheetberg.draft.columns.ColumnProposer;
import io.sheetberg.draft.survey.RollingYears;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import io.sheetberg.draft.yaml.Proposal.Field;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.values.BooleanText;
import io.sheetberg.values.Names;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads one tab of a filled matrix. Its rows may have been sorted, and its columns moved. */
final class MatrixTab {
  private static final Map<String, List<String>> ANY_FILE = Map.of(Proposal.FILES, List.of("*"));

  private static final Map<String, Integer> COLUMN_BY_KEY =
      ImmutableMap.of("sensitive", Matrix.SENSITIVE, "references", Matrix.REFERENCES);
  private static final Pattern ERROR =
      Pattern.compile(
          "(?s)\\S+ tables\\.\\w+(?:\\.columns\\.(?<column>\\w+))?(?:\\.(?<key>\\w+))?.*?: (?<message>.*)");

  private final Consumer<String> mistakes;
  private final Map<String, Row> settings = new LinkedHashMap<>();
  private final Map<String, Integer> columns = new HashMap<>();
  private final Map<String, List<Row>> rowsByField = new LinkedHashMap<>();
  private int headerRow;

  /** Each mistake starts with its cell. */
  MatrixTab(Consumer<String> mistakes) {
    this.mistakes = mistakes;
  }

  void add(Row row) {
    if (headerRow > 0) {
      addLine(row);
    } else if (texts(row).anyMatch(Matrix.HEADERS.get(Matrix.PROPOSED_NAME)::equals)) {
      headerRow = row.rowNumber();
      for (int cell = 0; cell < row.size(); cell++) {
        columns.putIfAbsent(row.asText(cell).strip(), row.column(cell));
      }
    } else if (row.asText(0).matches("[a-z_]+")) {
      settings.put(row.asText(0), row);
    }
  }

  /** Empty for a tab that is no part of the matrix. {@code tables} holds the names taken so far. */
  Optional<Proposal> proposal(Set<String> tables) {
    Row named = settings.remove(Matrix.TABLE);
    if (named == null && headerRow == 0) {
      return Optional.empty();
    }
    List<String> lost =
        Stream.concat(
                Matrix.HEADERS.stream()
                    .limit(Matrix.PROPOSED_TYPE + 1)
                    .filter(h -> !columns.containsKey(h)),
                Stream.of(
                    named == null ? Matrix.TABLE : "",
                    settings.containsKey(Proposal.FILES) ? "" : Proposal.FILES))
            .filter(label -> !label.isEmpty())
            .toList();
    if (named == null || !lost.isEmpty()) {
      mistakes.accept("A" + Math.max(headerRow, 1) + ": put back " + String.join(", ", lost) + ".");
      return Optional.empty();
    }
    String table = Names.table(texts(named).skip(1).findFirst().orElse(""));
    if (!tables.add(table)) {
      mistakes.accept("B" + named.rowNumber() + ": another tab's table is " + table + " too.");
    }
    Map<String, List<String>> values = new LinkedHashMap<>();
    settings.forEach(
        (key, row) -> values.put(key, texts(row).skip(1).filter(text -> !text.isEmpty()).toList()));
    List<Field> fields = new ArrayList<>();
    rowsByField.forEach((name, rows) -> fields.add(field(name, rows)));
    checkHeaders();
    Proposal proposal = new Proposal(table, List.of(), values, fields);
    checkSettings(proposal, named);
    return Optional.of(proposal);
  }

  private void addLine(Row row) {
    String header = text(row, Matrix.HEADER);
    String proposed = text(row, Matrix.PROPOSED_NAME);
    if (header.equals(Matrix.COUNT) && proposed.isEmpty()) {
      return;
    }
    String chosen = text(row, Matrix.NAME);
    String name =
        Stream.of(chosen, proposed, header).filter(t -> !t.isEmpty()).findFirst().orElse("");
    if (Names.key(header).isEmpty() && text(row, Matrix.FILLED_BY).isEmpty()) {
      if (!name.isEmpty()) {
        mistake(
            row, Matrix.HEADER, "type the header as the files have it, or choose under Filled by.");
      }
    } else if (Names.key(name).isEmpty()) {
      mistake(row, Matrix.NAME, SafeText.quoted(name) + " has no letter or digit. Type a name.");
    } else {
      boolean isUsable = Names.isValid(name) && !Names.LINEAGE.contains(name);
      rowsByField
          .computeIfAbsent(isUsable ? name : Names.column(name), n -> new ArrayList<>())
          .add(row);
    }
  }

  /** Settings depend on each other, so the loader judges them together. */
  private void checkSettings(Proposal proposal, Row named) {
    try {
      ContractsYaml.contract(proposal);
    } catch (ConfigException e) {
      for (String error : e.errors()) {
        Matcher place = ERROR.matcher(error);
        if (!place.matches()) {
          throw e;
        }
        List<Row> rows = rowsByField.get(place.group("column"));
        String key = Objects.toString(place.group("key"), "");
        if (rows == null) {
          mistakes.accept(
              "B" + settings.getOrDefault(key, named).rowNumber() + ": " + place.group("message"));
        } else {
          int column =
              Matrix.SOURCES.contains(key)
                  ? Matrix.FILLED_FROM
                  : COLUMN_BY_KEY.getOrDefault(key, Matrix.NAME);
          mistake(
              filled(rows, column).stream().findFirst().orElse(rows.get(0)),
              column,
              place.group("message"));
        }
      }
    }
  }

  /** The further keys of a field, which any of its rows may give. */
  private Map<String, String> settings(List<Row> rows) {
    Map<String, String> given = new TreeMap<>();
    for (Row row : rows) {
      COLUMN_BY_KEY.forEach((key, column) -> give(given, key, row, column));
      String source = text(row, Matrix.FILLED_BY).toLowerCase(Locale.ROOT);
      if (Matrix.SOURCES.contains(source) && !text(row, Matrix.FILLED_FROM).isEmpty()) {
        give(given, source, row, Matrix.FILLED_FROM);
      } else if (!source.isEmpty() || !text(row, Matrix.FILLED_FROM).isEmpty()) {
        mistake(
            row,
            Matrix.FILLED_BY,
            "choose one of "
                + String.join(", ", Matrix.SOURCES)
                + ", and give its value under Filled from.");
      }
    }
    return given;
  }

  private void give(Map<String, String> given, String key, Row row, int column) {
    String value = text(row, column);
    if (!value.isEmpty() && !given.computeIfAbsent(key, unused -> value).equals(value)) {
      mistake(
          row,
          column,
          "another row of this field says " + SafeText.quoted(given.getOrDefault(key, "")) + ".");
    }
  }

  private Field field(String name, List<Row> rows) {
    List<String> aliases =
        new ArrayList<>(
            ColumnProposer.aliases(
                name,
                rows.stream()
                    .map(r -> text(r, Matrix.HEADER))
                    .filter(header -> !header.isEmpty())
                    .toList()));
    // A star belongs to the proposed column, and would be wrong for rows that were split from it.
    rows.stream()
        .filter(row -> isWhole(text(row, Matrix.PROPOSED_NAME), name))
        .flatMap(row -> text(row, Matrix.ALSO_MATCHES).lines())
        .distinct()
        .forEach(aliases::add);
    String type = type(name, rows);
    return new Field(
        name, type.isEmpty() ? null : type, aliases, isRequired(rows), settings(rows), List.of());
  }

  private boolean isWhole(String proposed, String name) {
    return rowsByField.entrySet().stream()
        .filter(field -> !field.getKey().equals(name))
        .flatMap(field -> field.getValue().stream())
        .noneMatch(row -> text(row, Matrix.PROPOSED_NAME).equals(proposed));
  }

  private String type(String name, List<Row> rows) {
    int column = filled(rows, Matrix.TYPE).isEmpty() ? Matrix.PROPOSED_TYPE : Matrix.TYPE;
    String type = "";
    for (Row row : filled(rows, column)) {
      String own = text(row, column).toLowerCase(Locale.ROOT).replace(" ", "");
      Field alone = new Field(name, own, List.of(), false, List.of());
      if (check(cell(row, column), new Proposal("t", List.of(), ANY_FILE, List.of(alone)))) {
        if (!type.isEmpty() && !type.equals(own)) {
          mistake(
              row,
              Matrix.TYPE,
              "the rows of %s are %s and %s. Choose one type.".formatted(name, type, own));
        }
        type = own;
      }
    }
    return type;
  }

  private boolean isRequired(List<Row> rows) {
    int column =
        filled(rows, Matrix.REQUIRED).isEmpty() ? Matrix.PROPOSED_REQUIRED : Matrix.REQUIRED;
    Boolean answer = null;
    for (Row row : filled(rows, column)) {
      Boolean own = BooleanText.parse(text(row, column));
      if (own == null) {
        mistake(row, column, SafeText.quoted(text(row, column)) + " is neither yes nor no.");
      } else if (answer != null && !answer.equals(own)) {
        mistake(row, Matrix.REQUIRED, "another row of this field says the opposite.");
      } else {
        answer = own;
      }
    }
    return Boolean.TRUE.equals(answer);
  }

  /** A field's name matches a header too, so it must not be the header of another field. */
  private void checkHeaders() {
    Map<String, String> owners = new HashMap<>();
    rowsByField.keySet().forEach(name -> owners.putIfAbsent(Names.key(name), name));
    rowsByField.forEach(
        (name, rows) -> {
          for (Row row : rows) {
            for (String header : List.of(text(row, Matrix.HEADER), name)) {
              String owner = owners.computeIfAbsent(RollingYears.key(header), key -> name);
              if (!header.isEmpty() && !owner.equals(name)) {
                mistake(
                    row,
                    Matrix.NAME,
                    "%s would fill both %s and %s. Rename one."
                        .formatted(SafeText.quoted(header), name, owner));
              }
            }
          }
        });
  }

  /** The configuration's own loader judges a value, in a contract that holds nothing else. */
  private boolean check(String cell, Proposal alone) {
    try {
      ContractsYaml.contract(alone);
      return true;
    } catch (ConfigException e) {
      mistakes.accept(cell + ": " + e.errors().get(0).replaceFirst("^\\S+ \\S+ ", ""));
      return false;
    }
  }

  private void mistake(Row row, int column, String message) {
    mistakes.accept(cell(row, column) + ": " + message);
  }

  private List<Row> filled(List<Row> rows, int column) {
    return rows.stream().filter(row -> !text(row, column).isEmpty()).toList();
  }

  private String cell(Row row, int column) {
    return Addresses.cell(row.rowNumber(), place(column));
  }

  private String text(Row row, int column) {
    int cell = row.indexOf(place(column));
    return cell < 0 ? "" : row.asText(cell).strip();
  }

  private int place(int column) {
    return columns.getOrDefault(Matrix.HEADERS.get(column), 0);
  }

  private static Stream<String> texts(Row row) {
    return IntStream.range(0, row.size()).mapToObj(cell -> row.asText(cell).strip());
  }
}
