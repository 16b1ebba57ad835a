package io.sheetberg.conform.records;

import com.google.common.collect.Maps;
import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.binding.InputLocator;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.conform.vectors.BatchBuilder;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.Contract;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.Names;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record as it came: for the raw table, for an invalid record and for a skipped one. */
final class RawRecordWriter {
  private final InputLocator slots;
  private final List<String> labels = new ArrayList<>();
  private final List<VectorBuilder> vectors = new ArrayList<>();
  private final boolean withholdsLines;
  private final @Nullable Target target;
  private final @Nullable BatchBuilder batches;

  RawRecordWriter(
      @Nullable Contract contract,
      Target typed,
      List<ColumnInput> inputs,
      int capacity,
      SheetSink sink) {
    slots = new InputLocator(inputs);
    // No one can say which part of a malformed line belongs to which column.
    withholdsLines = contract != null && contract.withholdsCells();
    Set<String> taken = new HashSet<>();
    for (ColumnInput input : inputs) {
      String label = input.label();
      labels.add(taken.add(label) ? label : label + " (" + input.name() + ")");
    }
    if (contract != null && contract.raw()) {
      List<BusinessColumn> columns = inputs.stream().map(RawRecordWriter::column).toList();
      columns.forEach(column -> vectors.add(new VectorBuilder(column.type())));
      target = new Target(typed.table() + "_raw", typed.period(), columns, typed.unpivoted());
      batches = new BatchBuilder(target, vectors, capacity, sink::records);
    } else {
      target = null;
      batches = null;
    }
  }

  /** The raw table, or null if the contract keeps none. */
  @Nullable Target target() {
    return target;
  }

  void write(Row record, int valueColumn) {
    if (batches == null) {
      return;
    }
    int at = batches.next(record);
    int[] cells = slots.cellsOf(record);
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] >= 0) {
        vectors.get(column).set(at, CellDisplay.asSent(record, cells[column]));
      }
    }
    batches.add(record.rowNumber(), valueColumn);
  }

  void end() {
    if (batches != null) {
      batches.flush();
    }
  }

  /** Each header's text, without the empty cells. */
  Map<String, String> texts(Row record) {
    if (record.fault() != null) {
      return Map.of("line", withholdsLines ? Messages.WITHHELD : record.text(0));
    }
    Map<String, String> texts = Maps.newLinkedHashMapWithExpectedSize(record.size());
    int[] cells = slots.cellsOf(record);
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] >= 0) {
        texts.put(labels.get(column), CellDisplay.asSent(record, cells[column]));
      }
    }
    return texts;
  }

  /** Why a line is malformed, without the parts of it that a parser quotes. */
  String explain(String fault) {
    return withholdsLines ? Messages.withoutQuotes(fault) : fault;
  }

  String content(Row record) {
    return String.join(CellDisplay.SEPARATOR, texts(record).values());
  }

  private static BusinessColumn column(ColumnInput input) {
    return new BusinessColumn(
        input.name(), ColumnType.STRING, Names.doc(input.header()), BusinessColumn.Origin.DECLARED);
  }
}
