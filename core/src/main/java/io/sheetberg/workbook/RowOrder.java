package io.sheetberg.workbook;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Puts rows in rising order and joins the pieces of a row that a file lists twice. It holds back
 * only the latest rows, so a row that comes later still fails the file, as do two values for a
 * cell.
 */
public final class RowOrder {
  private static final int HELD_ROWS = 1_000;
  private static final int HELD_CELLS = 20_000;
  private static final int CHARACTERS_AS_ONE_CELL = 64;

  private record Held(Row row, int weight) {}

  private final Consumer<Row> rows;
  private final Deque<Held> held = new ArrayDeque<>();
  private int heldWeight;
  private int lastHandedOver;

  public RowOrder(Consumer<Row> rows) {
    this.rows = rows;
  }

  /** Takes a row, or a piece of one. */
  public void add(Row row) {
    Held next = new Held(row, row.size() + row.characters() / CHARACTERS_AS_ONE_CELL);
    heldWeight += next.weight();
    if (!held.isEmpty() && held.getLast().row().rowNumber() >= row.rowNumber()) {
      insert(next);
    } else {
      held.addLast(next);
    }
    while (held.size() > HELD_ROWS || (heldWeight > HELD_CELLS && held.size() > 1)) {
      handOver();
    }
  }

  /** Hands over the rows that are still held. */
  public void finish() {
    while (!held.isEmpty()) {
      handOver();
    }
  }

  private void handOver() {
    Held first = held.removeFirst();
    heldWeight -= first.weight();
    lastHandedOver = first.row().rowNumber();
    rows.accept(first.row());
  }

  private void insert(Held late) {
    int number = late.row().rowNumber();
    if (number <= lastHandedOver) {
      throw new UnreadableFileException(
          "Row "
              + number
              + " is stored far out of order. Open the file in Excel and save it again.");
    }
    Deque<Held> after = new ArrayDeque<>();
    while (!held.isEmpty() && held.getLast().row().rowNumber() > number) {
      after.addFirst(held.removeLast());
    }
    boolean repeated = !held.isEmpty() && held.getLast().row().rowNumber() == number;
    held.addLast(repeated ? join(held.removeLast(), late) : late);
    held.addAll(after);
  }

  private static Held join(Held first, Held second) {
    Row early = first.row();
    Row late = second.row();
    int weight = first.weight() + second.weight();
    Limits.ROW_LENGTH.check((long) weight * CHARACTERS_AS_ONE_CELL, late.rowNumber(), 1);
    RowBuilder joined = new RowBuilder();
    for (int cell = 0; cell < early.size(); cell++) {
      joined.copy(early.column(cell), early, cell);
    }
    for (int cell = 0; cell < late.size(); cell++) {
      int other = early.indexOf(late.column(cell));
      if (other >= 0 && !early.asText(other).equals(late.asText(cell))) {
        throw new UnreadableFileException(
            "Cell "
                + Addresses.cell(late.rowNumber(), late.column(cell))
                + " is stored twice, with different values. Open the file in Excel, check the cell"
                + " and save it again.");
      }
      joined.copy(late.column(cell), late, cell);
    }
    return new Held(joined.build(late.rowNumber()), weight);
  }
}
