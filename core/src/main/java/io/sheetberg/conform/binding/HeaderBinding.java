package io.sheetberg.conform.binding;

import io.sheetberg.conform.binding.ColumnInput.Locator;
import io.sheetberg.conform.binding.TableHeaders.MatchedHeader;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.contract.ColumnSource;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A contract applied to one table's headers: which cell each column reads. */
public final class HeaderBinding {
  static final String SECTION = "section";
  private static final String SECTION_PATH = "section_path";

  private final @Nullable Contract contract;
  private final TableHead head;
  private final Reshaper reshaper;
  private final Set<String> names = new HashSet<>();
  private final Map<String, ColumnInput> declared = new LinkedHashMap<>();
  private final List<ColumnInput> undeclared = new ArrayList<>();
  private final List<ColumnInput> keptApart = new ArrayList<>();
  private final List<ColumnInput> asSent = new ArrayList<>();
  private final List<DuplicateHeader> duplicates = new ArrayList<>();
  private final Set<Integer> sensitive = new HashSet<>();
  private final Map<Integer, String> nameByColumn = new HashMap<>();

  /**
   * @param apart the sheet's columns whose data disagrees with an earlier header's, and where
   * @param context gives a column its value from outside the table, or null
   */
  public HeaderBinding(
      TableHead head,
      TableHeaders headers,
      @Nullable Contract contract,
      Map<Integer, String> apart,
      Reshaper reshaper,
      Function<ColumnRule, @Nullable ContextValue> context) {
    this.contract = contract;
    this.head = head;
    this.reshaper = reshaper;
    if (contract != null) {
      names.addAll(contract.columns().keySet());
    }
    List<MatchedHeader> values = new ArrayList<>();
    for (MatchedHeader header : headers.all()) {
      if (isUnpivoted() && header.rule() == null && header.split() == null) {
        values.add(header);
      } else {
        bind(header, apart);
      }
    }
    if (head.hasSections()) {
      bindSection(SECTION, labels -> labels.isEmpty() ? "" : labels.get(labels.size() - 1));
    }
    // A contract that holds files for a new column gets this one only by declaring it.
    boolean refusesNew = contract != null && contract.newColumns() == Contract.NewColumns.HOLD;
    boolean declaresPath = contract != null && contract.columnFor(SECTION_PATH) != null;
    if (declaresPath ? head.hasSections() : head.sectionLevels() > 1 && !refusesNew) {
      bindSection(SECTION_PATH, labels -> String.join(" > ", labels));
    }
    if (contract != null) {
      contract.columns().values().forEach(rule -> complete(rule, context));
      if (contract.unpivot() != null) {
        bindUnpivot(contract.unpivot(), values);
      }
    }
  }

  /** The business columns: the contract's, in its order, then the others. */
  public List<ColumnInput> inputs() {
    List<ColumnInput> inputs = new ArrayList<>();
    if (contract != null) {
      contract.columns().keySet().stream().map(declared::get).forEach(inputs::add);
    }
    inputs.addAll(added());
    if (!ignoresNew()) {
      keptApart.stream().filter(input -> !sensitive.contains(input.slot())).forEach(inputs::add);
    }
    return inputs;
  }

  /** The columns that the table gives although the contract does not name them. */
  public List<ColumnInput> added() {
    return ignoresNew()
        ? List.of()
        : undeclared.stream().filter(input -> !sensitive.contains(input.slot())).toList();
  }

  /**
   * Whether the cells of one of the sheet's columns, or of a slot, may be stored nowhere as they
   * are.
   */
  public boolean withholds(int slot) {
    return sensitive.contains(slot)
        || (ignoresNew()
            && Stream.concat(undeclared.stream(), keptApart.stream())
                .anyMatch(input -> input.slot() == slot));
  }

  public boolean isSensitive(int sheetColumn) {
    return sensitive.contains(sheetColumn);
  }

  /** The cells of a record that may be kept as they came, in the sheet's order. */
  public List<ColumnInput> asSent() {
    return asSent.stream()
        .filter(input -> input.rule().sensitive() == null && !withholds(input.slot()))
        .toList();
  }

  /** The headers that the contract does not name. */
  public List<ColumnInput> undeclared() {
    return undeclared;
  }

  public List<DuplicateHeader> duplicates() {
    return duplicates;
  }

  /** The name of the column that takes the cells of one of the table's columns on the sheet. */
  public String columnOf(int sheetColumn) {
    return Objects.requireNonNull(nameByColumn.get(sheetColumn));
  }

  public boolean isUnpivoted() {
    return contract != null && contract.unpivot() != null;
  }

  private boolean ignoresNew() {
    return contract != null && contract.newColumns() == Contract.NewColumns.IGNORE;
  }

  private void bind(MatchedHeader header, Map<Integer, String> apart) {
    int column = header.column().number();
    ColumnRule rule = header.rule();
    boolean isFirst = rule != null && !declared.containsKey(rule.name());
    ColumnInput input =
        new ColumnInput(
            rule != null && isFirst
                ? rule
                : undeclaredRule(rule == null ? header.name() : rule.name()),
            header.text(),
            column,
            (record, valueColumn) -> {
              CellRange cell = head.place(record.rowNumber(), column);
              return Addresses.cell(cell.firstRow(), cell.firstColumn());
            });
    asSent.add(input);
    if (hasSensitiveValues(header)) {
      sensitive.add(column);
    }
    nameByColumn.put(
        column, rule == null || apart.containsKey(column) ? input.name() : rule.name());
    if (rule == null) {
      if (header.split() == null) {
        undeclared.add(input);
      }
    } else if (isFirst) {
      declared.put(rule.name(), input);
    } else {
      bindDuplicate(Objects.requireNonNull(declared.get(rule.name())), input, apart.get(column));
    }
    if (header.split() != null) {
      bindSplit(header.split(), input);
    }
  }

  private boolean hasSensitiveValues(MatchedHeader header) {
    Stream<ColumnRule> parts =
        Stream.ofNullable(header.split()).flatMap(split -> split.into().stream()).map(this::rule);
    return Stream.concat(Stream.ofNullable(header.rule()), parts)
        .anyMatch(rule -> rule.sensitive() != null);
  }

  private void bindDuplicate(ColumnInput first, ColumnInput second, @Nullable String disagreement) {
    DuplicateHeader duplicate = new DuplicateHeader(first, second, disagreement);
    duplicates.add(duplicate);
    if (disagreement != null) {
      keptApart.add(second);
    }
  }

  private ColumnInput merged(ColumnInput first) {
    List<DuplicateHeader> others =
        duplicates.stream()
            .filter(other -> other.first().equals(first) && other.disagreement() == null)
            .toList();
    if (others.isEmpty()) {
      return first;
    }
    Locator whicheverIsFilled =
        (record, valueColumn) ->
            Stream.concat(Stream.of(first), others.stream().map(DuplicateHeader::second))
                .filter(input -> record.indexOf(input.slot()) >= 0)
                .findFirst()
                .orElse(first)
                .locator()
                .cell(record, valueColumn);
    int slot = reshaper.merge(first.slot(), others);
    return new ColumnInput(first.rule(), first.header(), slot, whicheverIsFilled);
  }

  private void bindSplit(Contract.Split split, ColumnInput source) {
    List<ColumnRule> parts = split.into().stream().map(this::rule).toList();
    if (declared.containsKey(parts.get(0).name())) {
      undeclared.add(source);
      return;
    }
    int slot = reshaper.split(source.slot(), new CellSplitter(split.separator(), parts));
    for (ColumnRule part : parts) {
      declared.put(part.name(), new ColumnInput(part, source.header(), slot++, source.locator()));
    }
  }

  private void bindSection(String name, Function<List<String>, String> text) {
    ColumnRule rule = contract == null ? null : contract.columnFor(name);
    boolean isDeclared = rule != null && !declared.containsKey(rule.name());
    ColumnInput input =
        new ColumnInput(
            rule != null && isDeclared ? rule : undeclaredRule(name),
            "",
            reshaper.section(text),
            Locator.NOWHERE);
    asSent.add(input);
    if (isDeclared) {
      declared.put(input.name(), input);
    } else {
      undeclared.add(input);
    }
  }

  private void complete(ColumnRule rule, Function<ColumnRule, @Nullable ContextValue> context) {
    boolean isComputed = rule.source() instanceof ColumnSource.Computed;
    ContextValue value = rule.source() == null || isComputed ? null : context.apply(rule);
    ColumnInput input = declared.get(rule.name());
    if (isComputed) {
      input = new ColumnInput(rule, "", reshaper.reserve(), Locator.NOWHERE);
    } else if (value != null) {
      input =
          new ColumnInput(
              rule,
              "",
              reshaper.context(value),
              (record, valueColumn) -> value.at(record.rowNumber()).address());
      asSent.add(input);
    } else if (input == null) {
      input = new ColumnInput(rule, "", ColumnInput.ABSENT, Locator.NOWHERE);
    } else {
      input = merged(input);
      if (rule.fillDown()) {
        input =
            new ColumnInput(rule, input.header(), reshaper.fillDown(input.slot()), input.locator());
      }
    }
    declared.put(rule.name(), input);
  }

  private void bindUnpivot(Contract.Unpivot unpivot, List<MatchedHeader> values) {
    int levels = unpivot.names().size();
    int slot = reshaper.unpivot(values.stream().map(MatchedHeader::column).toList(), levels);
    values.forEach(header -> nameByColumn.put(header.column().number(), unpivot.value()));
    if (rule(unpivot.value()).sensitive() != null) {
      values.forEach(header -> sensitive.add(header.column().number()));
    }
    List<Integer> rows = head.headerRows();
    for (int level = 0; level < levels; level++) {
      int row = rows.isEmpty() ? 0 : rows.get(Math.min(level, rows.size() - 1));
      Locator header =
          row == 0 ? Locator.NOWHERE : (record, valueColumn) -> Addresses.cell(row, valueColumn);
      produce(new ColumnInput(rule(unpivot.names().get(level)), "", slot++, header, true));
    }
    Locator cell = (record, valueColumn) -> Addresses.cell(record.rowNumber(), valueColumn);
    produce(new ColumnInput(rule(unpivot.value()), "", slot, cell));
  }

  private void produce(ColumnInput input) {
    declared.put(input.name(), input);
    asSent.add(input);
  }

  private ColumnRule rule(String name) {
    return Objects.requireNonNull(Objects.requireNonNull(contract).columns().get(name));
  }

  private ColumnRule undeclaredRule(String name) {
    String distinct = name;
    for (int suffix = 1; !names.add(distinct); suffix++) {
      distinct = name + "_" + suffix;
    }
    return ColumnRule.named(distinct);
  }
}
