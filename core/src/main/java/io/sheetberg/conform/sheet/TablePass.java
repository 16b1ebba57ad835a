package io.sheetberg.conform.sheet;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.binding.DuplicateHeader;
import io.sheetberg.conform.binding.HeaderBinding;
import io.sheetberg.conform.binding.InputLocator;
import io.sheetberg.conform.binding.Reshaper;
import io.sheetberg.conform.cells.MissingValues;
import io.sheetberg.conform.context.KeyIndex;
import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.profile.ColumnProfiler;
import io.sheetberg.conform.profile.SheetProfiler;
import io.sheetberg.conform.records.ColumnWriter;
import io.sheetberg.conform.records.RecordWriter;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.routing.SheetContext;
import io.sheetberg.conform.routing.TableRouter;
import io.sheetberg.conform.vectors.BatchBuilder;
import io.sheetberg.contract.Contract;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over one table. The first records wait while they are profiled, and give a guess at how
 * to read each column; the rest are profiled as they are written, to prove the guess.
 */
final class TablePass {
  private static final int MOST_WAITING = 4096;
  private static final int MOST_WAITING_CELLS = 1 << 17;

  private record WaitingRecord(Row record, int valueColumn) {}

  private final SheetContext context;
  private final TableRouter.Route route;
  private final ContextCells contextCells;
  private final SheetProfiler profiler;
  private final Map<String, KeyIndex> keys;
  private final SheetSink sink;
  private final Reshaper reshaper;
  private final HeaderBinding binding;
  private final List<ColumnProfiler> columns;
  private final InputLocator slots;
  private final ObjIntConsumer<Row> records = this::accept;
  private final int width;
  private final int mostWaiting;
  private final List<WaitingRecord> waiting = new ArrayList<>();
  private long waitingCharacters;
  private @Nullable RecordWriter writer;
  private long written;
  private boolean isAbandoned;

  TablePass(
      SheetContext context,
      TableHead head,
      TableRouter.Route route,
      ContextCells contextCells,
      Map<Integer, String> conflicts,
      SheetProfiler profiler,
      Map<String, KeyIndex> keys,
      SheetSink sink) {
    this.context = context;
    this.route = route;
    this.contextCells = contextCells;
    this.profiler = profiler;
    this.keys = keys;
    this.sink = sink;
    Contract contract = route.contract();
    MissingValues missing = new MissingValues(contract == null ? null : contract.missingValues());
    this.reshaper = new Reshaper(head, missing);
    this.binding =
        new HeaderBinding(head, route.headers(), contract, conflicts, reshaper, contextCells::find);
    this.columns =
        binding.inputs().stream().map(input -> profiler.of(route.table(), input, missing)).toList();
    this.slots = new InputLocator(binding.inputs());
    this.width = reshaper.end() - head.firstColumn();
    this.mostWaiting = Math.min(MOST_WAITING, MOST_WAITING_CELLS / Math.max(width, 1) + 1);
  }

  /** False if the row gives no record. */
  boolean add(Row row, List<String> sections) {
    contextCells.record(row);
    return reshaper.records(row, sections, records);
  }

  void end() {
    if (writer == null) {
      start(Math.min(Math.max(waiting.size(), 1), BatchBuilder.capacity(width)));
    }
    writer().end();
  }

  /** Whether the records were written as the whole sheet says they should be. */
  boolean stands() {
    return !isAbandoned && isGuessRight();
  }

  /** The sheet's columns whose data disagrees with an earlier header's, and where. */
  Map<Integer, String> disagreements() {
    Map<Integer, String> disagreements = new HashMap<>();
    for (DuplicateHeader duplicate : binding.duplicates()) {
      if (duplicate.disagreement() != null) {
        disagreements.put(duplicate.second().slot(), duplicate.disagreement());
      }
    }
    return disagreements;
  }

  SheetProfiler profiler() {
    return profiler;
  }

  TableRouter.Route route() {
    return route;
  }

  ContextCells contextCells() {
    return contextCells;
  }

  HeaderBinding binding() {
    return binding;
  }

  RecordWriter writer() {
    return Objects.requireNonNull(writer);
  }

  private void accept(Row record, int valueColumn) {
    if (isAbandoned) {
      profile(record);
    } else if (writer != null) {
      writer.write(record, valueColumn);
      // Writing on under a guess that is already wrong would only be thrown away.
      isAbandoned = ++written % (mostWaiting * 4L) == 0 && !isGuessRight();
    } else {
      profile(record);
      waiting.add(new WaitingRecord(record, valueColumn));
      waitingCharacters += record.characters();
      if (waiting.size() == mostWaiting || waitingCharacters > BatchBuilder.MOST_CHARACTERS) {
        start(BatchBuilder.capacity(width));
      }
    }
  }

  private void profile(Row record) {
    if (record.fault() == null) {
      int[] cells = slots.cellsOf(record);
      for (int column = 0; column < cells.length; column++) {
        if (cells[column] >= 0) {
          columns.get(column).count(record, cells[column]);
        }
      }
    }
  }

  private void start(int capacity) {
    List<ColumnInput> inputs = binding.inputs();
    List<ColumnWriter> fields = new ArrayList<>();
    Function<ColumnProfiler, ColumnFormat> chooser = profiler.formatChooser();
    for (int column = 0; column < inputs.size(); column++) {
      ColumnProfiler profiled = columns.get(column);
      fields.add(
          new ColumnWriter(inputs.get(column), profiled, chooser.apply(profiled), context.file()));
    }
    RecordWriter started =
        new RecordWriter(context, route, binding, fields, slots, keys, capacity, sink);
    waiting.forEach(record -> started.write(record.record(), record.valueColumn()));
    waiting.clear();
    fields.forEach(ColumnWriter::startProfiling);
    writer = started;
  }

  private boolean isGuessRight() {
    Function<ColumnProfiler, ColumnFormat> chooser = profiler.formatChooser();
    return writer().fields().stream()
        .allMatch(
            field -> field.profiler().readsAlike(field.format(), chooser.apply(field.profiler())));
  }
}
