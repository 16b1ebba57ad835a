package io.sheetberg.draft.survey;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.TableOutline;
import io.sheetberg.conform.result.Target;
import io.sheetberg.draft.yaml.SafeText;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Sums up the values of one pass over a sheet, and keeps none of its rows. */
final class SheetSample implements SheetSink {
  private static final int MOST_LABELS = 20;

  private final Consumer<SheetSample> onKeep;
  private final Map<String, List<TableOutline>> outlines = new LinkedHashMap<>();
  private final Map<List<String>, ValueProfile> values = new HashMap<>();
  private final Map<String, String> firstErrors = new HashMap<>();

  private final Map<String, String> labelled = new LinkedHashMap<>();
  private final SetMultimap<String, String> rejectingColumns = HashMultimap.create();

  SheetSample(Consumer<SheetSample> onKeep) {
    this.onKeep = onKeep;
  }

  /** The largest first. */
  List<ObservedTable> observed(String file, String sheet, String derivedName) {
    return outlines.values().stream()
        .map(parts -> observe(file, sheet, derivedName, parts))
        .sorted(Comparator.comparingLong(ObservedTable::records).reversed())
        .toList();
  }

  List<SurveyedFile.TableCounts> counts() {
    List<SurveyedFile.TableCounts> counts = new ArrayList<>();
    outlines.forEach(
        (table, parts) -> {
          for (TableOutline part : parts) {
            SheetResult result = part.result();
            counts.add(
                new SurveyedFile.TableCounts(
                    table,
                    result.sheet(),
                    result.rowsValid(),
                    result.rowsInvalid(),
                    firstErrors.get(table),
                    Set.copyOf(rejectingColumns.get(table))));
          }
        });
    return counts;
  }

  @Override
  public void records(RecordBatch batch) {
    Target target = batch.target();
    for (int column = 0; column < target.columns().size(); column++) {
      values(target, target.columns().get(column).name()).add(batch, column);
    }
  }

  @Override
  public void invalid(Target target, InvalidRecord record) {
    firstErrors.putIfAbsent(target.table(), record.reason());
    for (InvalidRecord.Violation error : record.errors()) {
      if (error.columnName() != null) {
        rejectingColumns.put(target.table(), error.columnName());
      }
    }
  }

  @Override
  public void outline(TableOutline table) {
    outlines.computeIfAbsent(target(table).table(), name -> new ArrayList<>()).add(table);
  }

  @Override
  public void labelled(List<LabelledValue> found) {
    found.stream()
        .limit(MOST_LABELS)
        .forEach(value -> labelled.putIfAbsent(SafeText.plain(value.label()), value.text()));
  }

  @Override
  public void keep() {
    onKeep.accept(this);
  }

  private ObservedTable observe(
      String file, String sheet, String derivedName, List<TableOutline> parts) {
    TableOutline first = parts.get(0);
    Target target = target(first);
    List<ObservedTable.SampledColumn> columns = new ArrayList<>();
    for (TableOutline.Heading heading : first.columns()) {
      String header = SafeText.plain(heading.header());
      // A contract knows a repeated header, like a missing one, by its derived name.
      boolean isNamed =
          !Names.key(header).isEmpty()
              && (target.choice() == null
                  || Names.columnKey(Names.column(header)).equals(Names.columnKey(heading.name())));
      columns.add(
          new ObservedTable.SampledColumn(
              isNamed ? header : heading.name(), values(target, heading.name())));
    }
    return new ObservedTable(
        file,
        sheet,
        target.period() == null ? null : Period.parse(target.period()),
        target.choice() == null ? derivedName : target.table(),
        target.choice() == null,
        first.layout().head(),
        parts.stream().mapToLong(part -> part.layout().dataRows()).sum(),
        columns,
        labelled);
  }

  private ValueProfile values(Target target, String column) {
    return values.computeIfAbsent(List.of(target.table(), column), key -> new ValueProfile());
  }

  private static Target target(TableOutline table) {
    return Objects.requireNonNull(table.result().target());
  }
}
