package io.sheetberg.conform;

import com.google.common.collect.Maps;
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
final class AsSent {
  private final Slots slots;
  private final List<String> labels = new ArrayList<>();
  private final List<VectorBuilder> vectors = new ArrayList<>();
  private final @Nullable Target target;
  private final @Nullable Batches batches;

  AsSent(
      @Nullable Contract contract, Target typed, List<Input> inputs, int capacity, SheetSink sink) {
    slots = new Slots(inputs);
    Set<String> taken = new HashSet<>();
    for (Input input : inputs) {
      String label = input.label();
      labels.add(taken.add(label) ? label : label + " (" + input.name() + ")");
    }
    if (contract != null && contract.raw()) {
      List<Column> columns = inputs.stream().map(AsSent::column).toList();
      columns.forEach(column -> vectors.add(new VectorBuilder(column.type())));
      target = new Target(typed.table() + "_raw", typed.period(), columns, typed.unpivoted());
      batches = new Batches(target, vectors, capacity, sink::records);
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
    int at = batches.next();
    int[] cells = slots.cellsOf(record);
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] >= 0) {
        vectors.get(column).set(at, Cells.asSent(record, cells[column]));
      }
    }
    batches.add(record.rowNumber(), valueColumn, Cells.characters(record));
  }

  void end() {
    if (batches != null) {
      batches.flush();
    }
  }

  /** Each header's text, without the empty cells. */
  Map<String, String> texts(Row record) {
    if (record.fault() != null) {
      return Map.of("line", record.text(0));
    }
    Map<String, String> texts = Maps.newLinkedHashMapWithExpectedSize(record.size());
    int[] cells = slots.cellsOf(record);
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] >= 0) {
        texts.put(labels.get(column), Cells.asSent(record, cells[column]));
      }
    }
    return texts;
  }

  String content(Row record) {
    return String.join(Cells.SEPARATOR, texts(record).values());
  }

  private static Column column(Input input) {
    return new Column(
        input.name(), ColumnType.STRING, Names.doc(input.header()), Column.Origin.DECLARED);
  }
}
