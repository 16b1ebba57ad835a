package io.sheetberg.layout;

import io.sheetberg.layout.TableFinder.Part;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Hands a sheet's settled lines to a listener, and keeps the count of each table. */
final class Courier {
  private final LayoutListener listener;
  private final Lessons lessons;
  private final List<TableLayout> layouts = new ArrayList<>();
  private @Nullable Round round;
  private @Nullable String doubt;

  Courier(LayoutListener listener, Lessons lessons) {
    this.listener = listener;
    this.lessons = lessons;
  }

  void deliver(List<Part> parts) {
    for (Part part : parts) {
      Table table = part.table();
      if (table == null) {
        part.lines().forEach(this::skip);
      } else {
        layouts.add(deliver(table).layout());
        doubt = doubt != null ? doubt : table.doubt();
        round = null;
      }
    }
  }

  /** Hands over what is settled of a table that goes on. */
  void deliverOpen(Table table) {
    deliver(table);
    table.dropSettled();
  }

  SheetLayout layout() {
    return new SheetLayout(List.copyOf(layouts), null, doubt);
  }

  private Round deliver(Table table) {
    if (round == null) {
      round = new Round(table, head(table, layouts.size(), lessons));
      listener.table(round.head);
    }
    table.settled().forEach(round::deliver);
    return round;
  }

  private void skip(Line line) {
    SkipKind kind = line.skip();
    if (kind != null) {
      listener.skipped(line.row(), kind, line.reason());
    }
  }

  static TableHead head(Table table, int index, Lessons lessons) {
    BitSet filled = new BitSet();
    boolean labelled = false;
    boolean sections = lessons.hasSections(table.firstRow());
    for (Line line : table.lines()) {
      labelled |= line.opens() != null;
      if (line.isRecord()) {
        sections |= labelled;
        for (int cell = 0; cell < line.size(); cell++) {
          filled.set(line.column(cell));
        }
      }
    }
    Set<Integer> used = new TreeSet<>(lessons.columns(table.firstRow()));
    filled.stream().forEach(used::add);
    Header header = table.header();
    Set<Integer> columns = new TreeSet<>(used);
    header.columns().stream()
        .filter(column -> header.namesOwnColumn(column, used))
        .forEach(columns::add);
    return new TableHead(
        index,
        header.rows(),
        (columns.isEmpty() ? Set.of(1) : columns)
            .stream().map(column -> new TableHead.Column(column, header.levels(column))).toList(),
        table.caption(),
        sections);
  }

  /** The delivery of one table. */
  private final class Round {
    private final Table table;
    private final TableHead head;
    private final boolean[] columns;
    private final List<Integer> totalRows = new ArrayList<>();
    private Line.@Nullable Section section;
    private int firstRow;
    private int lastRow;
    private long records;

    Round(Table table, TableHead head) {
      this.table = table;
      this.head = head;
      columns = new boolean[head.lastColumn() + 1];
      head.columns().forEach(column -> columns[column.number()] = true);
    }

    void deliver(Line line) {
      String total = line.isRecord() ? lessons.total(line.number()) : null;
      if (total != null) {
        line.skip(SkipKind.TOTAL, total);
      }
      line.markDelivered();
      if (line.isRecord()) {
        record(line.filled());
        return;
      }
      if (line.skip() == SkipKind.TOTAL) {
        totalRows.add(line.number());
        section = section != null && closes(line, section) ? null : section;
      }
      section = line.opens() != null ? line.opens() : section;
      skip(line);
    }

    private boolean closes(Line total, Line.Section open) {
      String subject = Wording.subject(total.label());
      return Wording.of(total.label()).isTotal()
          && (subject.isEmpty() || subject.equals(Wording.subject(open.label())));
    }

    private void record(Row row) {
      int number = row.rowNumber();
      firstRow = records++ == 0 ? number : firstRow;
      lastRow = number;
      String label = section != null && number <= section.lastRow() ? section.label() : null;
      if (label != null && !head.hasSections()) {
        lessons.learnSections(table.firstRow());
      }
      for (int cell = 0; cell < row.size(); cell++) {
        int column = row.column(cell);
        if (column >= columns.length || !columns[column]) {
          lessons.learnColumn(table.firstRow(), column);
        }
      }
      if (!lessons.isFresh()) {
        listener.record(head, row, label);
      }
    }

    TableLayout layout() {
      return new TableLayout(
          head,
          firstRow,
          lastRow,
          records,
          List.copyOf(totalRows),
          table.checks().results(),
          table.fill().numbers());
    }
  }
}
