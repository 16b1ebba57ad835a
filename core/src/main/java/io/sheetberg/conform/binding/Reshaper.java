package io.sheetberg.conform.binding;

import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.MissingValues;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's row into records in which each column has one cell. A value that has no cell of
 * its own (a section, a part of a split, a header's level) is put in a slot: an imaginary column to
 * the right of the table. Each method that adds a step returns the first slot that the step fills.
 */
public final class Reshaper {
  /** Adds cells to a row, given the row with the cells of the steps before it. */
  @FunctionalInterface
  private interface SlotFiller {
    void fill(Row row, List<String> sections);
  }

  private final TableHead head;
  private final MissingValues missing;
  private final RowBuilder builder = new RowBuilder();
  private final List<SlotFiller> steps = new ArrayList<>();
  private final List<@Nullable List<String>> levelsByColumn = new ArrayList<>();
  private final BitSet totalColumns = new BitSet();
  private int nextSlot;
  private int levelSlot;
  private int valueSlot;

  public Reshaper(TableHead head, MissingValues missing) {
    this.head = head;
    this.missing = missing;
    this.nextSlot = head.lastColumn() + 1;
  }

  /** The first column to the right of the slots. */
  public int end() {
    return nextSlot;
  }

  /** {@code text} makes the cell of a record's section labels. */
  int section(Function<List<String>, String> text) {
    int slot = nextSlot++;
    steps.add((row, sections) -> builder.text(slot, text.apply(sections)));
    return slot;
  }

  int context(ContextValue value) {
    int slot = nextSlot++;
    steps.add(
        (row, sections) -> {
          ContextCell cell = value.at(row.rowNumber());
          copy(slot, cell.row(), cell.cell());
        });
    return slot;
  }

  /** A slot that is filled later, once the record's other cells have their types. */
  int reserve() {
    return nextSlot++;
  }

  int merge(int first, List<DuplicateHeader> others) {
    int slot = nextSlot++;
    steps.add(
        (row, sections) -> {
          int cell = valueIn(row, first);
          for (DuplicateHeader other : others) {
            cell = other.merge(row, cell, valueIn(row, other.second().slot()));
          }
          copy(slot, row, cell < 0 ? row.indexOf(first) : cell);
        });
    return slot;
  }

  int fillDown(int source) {
    int slot = nextSlot++;
    steps.add(
        new SlotFiller() {
          private @Nullable Row last;

          @Override
          public void fill(Row row, List<String> sections) {
            if (!row.isBlank(row.indexOf(source))) {
              last = row;
            }
            if (last != null) {
              copy(slot, last, last.indexOf(source));
            }
          }
        });
    return slot;
  }

  int split(int source, CellSplitter splitter) {
    int slot = nextSlot;
    nextSlot += splitter.size();
    steps.add((row, sections) -> splitter.split(row, row.indexOf(source), builder, slot));
    return slot;
  }

  /** Takes a slot for each name, then one for the value. The last name takes all further levels. */
  int unpivot(List<TableHead.Column> values, int names) {
    levelsByColumn.addAll(Collections.nCopies(nextSlot, null));
    Set<Integer> unpivoted =
        values.stream().map(TableHead.Column::number).collect(Collectors.toSet());
    for (TableHead.Column column : values) {
      List<Integer> terms = head.addsUp(column);
      totalColumns.set(column.number(), !terms.isEmpty() && unpivoted.containsAll(terms));
      List<String> levels = column.levels();
      if (names > 0 && levels.size() > names) {
        levels = new ArrayList<>(levels.subList(0, names - 1));
        levels.add(String.join(" ", column.levels().subList(names - 1, column.levels().size())));
      }
      levelsByColumn.set(column.number(), names == 0 ? List.of() : levels);
    }
    levelSlot = nextSlot;
    valueSlot = levelSlot + names;
    nextSlot = valueSlot + 1;
    return levelSlot;
  }

  /**
   * Hands over a row's records, each with the column that it was unpivoted from, or 0.
   *
   * @return false if the row gave none, having no value to unpivot
   */
  public boolean records(Row row, List<String> sections, ObjIntConsumer<Row> records) {
    if (row.fault() != null || (steps.isEmpty() && valueSlot == 0)) {
      records.accept(row, 0);
      return true;
    }
    Row shared = withSlots(valueSlot == 0 ? row : withoutValues(row), sections);
    if (valueSlot == 0) {
      records.accept(shared, 0);
      return true;
    }
    boolean any = false;
    for (int cell = 0; cell < row.size(); cell++) {
      List<String> levels = levelsByColumn.get(row.column(cell));
      if (levels != null && !totalColumns.get(row.column(cell)) && !row.isBlank(cell)) {
        copyAll(shared);
        for (int level = 0; level < levels.size(); level++) {
          builder.text(levelSlot + level, levels.get(level));
        }
        records.accept(builder.copy(valueSlot, row, cell).build(row.rowNumber()), row.column(cell));
        any = true;
      }
    }
    return any;
  }

  private Row withSlots(Row row, List<String> sections) {
    Row filled = row;
    for (SlotFiller step : steps) {
      copyAll(filled);
      step.fill(filled, sections);
      filled = builder.build(row.rowNumber());
    }
    return filled;
  }

  private Row withoutValues(Row row) {
    for (int cell = 0; cell < row.size(); cell++) {
      if (levelsByColumn.get(row.column(cell)) == null) {
        builder.copy(row.column(cell), row, cell);
      }
    }
    return builder.build(row.rowNumber());
  }

  private int valueIn(Row row, int column) {
    int cell = row.indexOf(column);
    return row.isBlank(cell) || missing.isNullUnlessText(CellDisplay.plain(row, cell)) ? -1 : cell;
  }

  private void copyAll(Row row) {
    for (int cell = 0; cell < row.size(); cell++) {
      builder.copy(row.column(cell), row, cell);
    }
  }

  private void copy(int slot, Row from, int cell) {
    if (cell >= 0) {
      builder.copy(slot, from, cell);
    }
  }
}
