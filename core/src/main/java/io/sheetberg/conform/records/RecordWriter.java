package io.sheetberg.conform.records;

import io.sheetberg.conform.binding.HeaderBinding;
import io.sheetberg.conform.binding.InputLocator;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.InvalidRecord.Violation;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.conform.result.Target;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.routing.TableRouter;
import io.sheetberg.conform.vectors.BatchBuilder;
import io.sheetberg.conform.vectors.RecordHashes;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.StruckRecords;
import io.sheetberg.workbook.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types and validates a table's records, and hands each to the sink as what it turns out to be. */
public final class RecordWriter {
  private final ColumnWriter[] fields;
  private final List<ColumnWriter> typed;
  private final InputLocator slots;
  private final SheetSink sink;
  private final Target target;
  private final BatchBuilder batches;
  private final ComputedCells computed;
  private final ValueHasher hasher;
  private final RecordRules rules;
  private final ReferenceRules references;
  private final RawRecordWriter asSent;
  private final Sketch.Builder sketch = new Sketch.Builder(SheetResult.SKETCH_SIZE);
  private final CellFaults faults;
  private final List<Violation> errors;
  private final StruckRecords struck;
  private long valid;
  private long invalid;
  private long unfit;
  private long skipped;
  private @Nullable String firstError;

  public RecordWriter(
      SheetContext context,
      TableRouter.Route route,
      HeaderBinding binding,
      List<ColumnWriter> fields,
      InputLocator slots,
      Map<String, KeyIndex> keys,
      int capacity,
      SheetSink sink) {
    this.fields = fields.toArray(ColumnWriter[]::new);
    List<ColumnWriter> checked =
        fields.stream().filter(field -> field.format().type() != null).toList();
    this.typed = checked.stream().filter(ColumnWriter::isStored).toList();
    this.computed = new ComputedCells(checked);
    this.hasher = new ValueHasher(route.contract(), typed, context.file().secrets());
    this.slots = slots;

    this.struck = route.contract() == null ? StruckRecords.INVALID : route.contract().struck();
    this.faults = new CellFaults(struck != StruckRecords.KEEP);
    this.errors = faults.errors;
    this.sink = sink;
    List<BusinessColumn> columns = typed.stream().map(ColumnWriter::column).toList();
    String period = Objects.toString(route.period().period(), null);
    this.target =
        new Target(route.table(), period, columns, binding.isUnpivoted(), false, route.choice());
    List<VectorBuilder> vectors = typed.stream().map(ColumnWriter::vector).toList();
    this.batches = new BatchBuilder(target, vectors, capacity, this::emit);
    checked.stream()
        .filter(field -> !field.isStored())
        .map(ColumnWriter::vector)
        .forEach(batches::addUnstored);
    // Each period is a delivery of its own: the tabs Jan and Feb may both hold an account.
    String scope = route.table() + " " + period;
    this.rules =
        new RecordRules(
            route.contract(),
            checked,
            context.keys().getOrDefault(scope, new KeyIndex()),
            keys.computeIfAbsent(scope, unused -> new KeyIndex()));
    this.references = new ReferenceRules(route.contract(), typed, context.file().masters());
    this.asSent = new RawRecordWriter(route.contract(), target, binding.asSent(), capacity, sink);
  }

  public void write(Row sent, int valueColumn) {
    Row record = sent;
    asSent.write(record, valueColumn);
    String fault = record.fault();
    if (fault != null) {
      String message = "Row " + record.rowNumber() + " cannot be read: " + asSent.explain(fault);
      errors.add(new Violation(null, null, null, "malformed", message));
      reject(record, valueColumn);
      return;
    }
    int at = batches.next(record);
    int[] cells = slots.cellsOf(record);
    for (int column = 0; column < fields.length; column++) {
      fields[column].read(record, cells[column], at, valueColumn, faults);
    }
    record = computed.fill(sent, at, valueColumn, faults);
    if (computed.any()) {
      cells = slots.cellsOf(record);
    }
    boolean isStruck = faults.struck > 0 && isStruck(record, cells, at);
    if (isStruck) {
      faults.clear();
      String message =
          "Row "
              + record.rowNumber()
              + " is struck through. Delete it, or set `struck: keep` or `struck: skip` in the table's contract.";
      errors.add(new Violation(null, null, null, "struck", message));
    }
    if (!faults.unread.isEmpty() && (!errors.isEmpty() || hasLostItsAmounts(at))) {
      faults.refuseUnread();
    }
    String skippedAs = isStruck ? skippedIfStruck() : rules.apply(record, valueColumn, at, errors);
    if (skippedAs != null) {
      skipped++;
      faults.clear();
      sink.skipped(record.rowNumber(), skippedAs, asSent.content(record));
      return;
    }
    references.apply(record, valueColumn, at, errors);
    if (errors.isEmpty()) {
      valid++;
      hasher.apply(at);
      if (!faults.unread.isEmpty()) {
        keepUnread(record, cells, valueColumn);
      }
      batches.add(record.rowNumber(), valueColumn);
    } else {
      for (int column = 0; column < fields.length; column++) {
        fields[column].countExcluded(record, cells[column]);
      }
      reject(record, valueColumn);
    }
  }

  public void end() {
    batches.flush();
    asSent.end();
  }

  public List<ColumnWriter> fields() {
    return List.of(fields);
  }

  /** The first message of the first unfit record, or null. */
  public @Nullable String firstError() {
    return firstError;
  }

  public SheetResult result(
      String sheet, List<Integer> headerRows, List<String> headers, long others, String totals) {
    return new SheetResult(
        sheet,
        batches.target(),
        asSent.target(),
        null,
        headerRows,
        headers,
        valid,
        invalid,
        unfit,
        references.unmatched(),
        skipped + others,
        totals,
        typed.stream()
            .map(field -> field.stats().statistics(field.input().name(), field.profiler().symbol()))
            .toList(),
        sketch.build());
  }

  /**
   * Whether an amount is unreadable and no other is there, so that the record would add nothing.
   */
  private boolean hasLostItsAmounts(int at) {
    return hasNoAmount(at)
        && typed.stream()
            .anyMatch(amount -> amount.isAmount() && faults.isUnread(amount.input().name()));
  }

  /** Whether half or more of the record's cells are struck through, or all its amounts. */
  private boolean isStruck(Row record, int[] cells, int at) {
    long filled = Arrays.stream(cells).filter(cell -> !record.isBlank(cell)).count();
    boolean hasStruckAmount =
        IntStream.range(0, fields.length)
            .anyMatch(
                column ->
                    fields[column].isAmount()
                        && cells[column] >= 0
                        && record.style(cells[column]).struck());
    return faults.struck * 2L >= filled || (hasStruckAmount && hasNoAmount(at));
  }

  private @Nullable String skippedIfStruck() {
    return struck == StruckRecords.SKIP ? "struck" : null;
  }

  private boolean hasNoAmount(int at) {
    return typed.stream()
        .filter(ColumnWriter::isAmount)
        .allMatch(amount -> amount.vector().isNull(at));
  }

  private void keepUnread(Row record, int[] cells, int valueColumn) {
    Map<String, String> texts = faults.unreadTexts();
    for (int column = 0; column < fields.length; column++) {
      if (texts.containsKey(fields[column].input().name())) {
        fields[column].countUnread(record, cells[column], valueColumn);
      }
    }
    countIfUnfit(faults.unread);
    batches.setUnread(texts);
    sink.unread(target, record.rowNumber(), List.copyOf(faults.unread));
    faults.clear();
  }

  private void countIfUnfit(List<Violation> found) {
    if (faults.isUnfit() && unfit++ == 0) {
      firstError = found.get(0).message();
    }
  }

  private void emit(RecordBatch batch) {
    RecordHashes.addTo(sketch, batch);
    for (int column = 0; column < typed.size(); column++) {
      typed.get(column).stats().add(batch.vectors().get(column), batch.size());
    }
    sink.records(batch);
  }

  private void reject(Row record, int valueColumn) {
    faults.refuseUnread();
    String reason =
        errors.size() == 1
            ? errors.get(0).message()
            : errors.stream().map(Violation::message).collect(Collectors.joining(" "));
    invalid++;
    countIfUnfit(errors);
    sink.invalid(
        target,
        new InvalidRecord(
            record.rowNumber(), valueColumn, reason, List.copyOf(errors), asSent.texts(record)));
    faults.clear();
  }
}
