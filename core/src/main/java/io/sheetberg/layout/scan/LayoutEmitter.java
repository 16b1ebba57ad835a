package io.sheetberg.layout.scan;

import com.google.common.collect.Lists;
import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableHead.Column;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.layout.TableLayout.Block;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.grammar.LabelledValues;
import io.sheetberg.layout.scan.TableFinder.Context;
import io.sheetberg.layout.scan.TableFinder.Part;
import io.sheetberg.layout.sums.TotalChecker;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands a sheet's settled lines to a listener, and builds the model of the sheet as they pass. */
final class LayoutEmitter {
  private static final int MAX_LABELLED_VALUES = 1000;

  private final LayoutListener listener;
  private final Context context;
  private final List<TableLayout> tables = new ArrayList<>();
  private final List<LabelledValue> values = new ArrayList<>();

  /** Titles that were first taken for a small table, and belong to the next. */
  private final List<Line> preamble = new ArrayList<>();

  private @Nullable TableEmitter current;
  private @Nullable String doubt;

  LayoutEmitter(LayoutListener listener, Context context) {
    this.listener = listener;
    this.context = context;
  }

  void deliver(List<Part> parts) {
    for (Part part : parts) {
      OpenTable table = part.table();
      if (table == null) {
        part.lines().forEach(this::skip);
        preamble.addAll(Items.filter(part.lines(), line -> line.skip == SkipKind.TITLE));
      } else {
        tables.add(deliverSettled(table).layout());
        doubt = doubt != null ? doubt : table.totals.doubt();
        current = null;
      }
    }
  }

  /** Hands over the lines of a table whose roles are known. */
  TableEmitter deliverSettled(OpenTable table) {
    if (current == null) {
      current = new TableEmitter(table, table.head(tables.size(), preamble));
      preamble.clear();
      listener.table(current.head);
    }
    table.settled().forEach(current::deliver);
    return current;
  }

  /** A form is one record, in the row of its first value. Its other rows are its header. */
  SheetLayout deliverForm(List<Line> lines, List<LabelledValue> fields) {
    RowBuilder record = new RowBuilder();
    List<Column> columns = new ArrayList<>();
    for (LabelledValue field : fields) {
      columns.add(new Column(columns.size() + 1, List.of(field.label())));
      record.copy(columns.size(), field.row(), field.cell());
    }
    List<Integer> all = fields.stream().map(field -> field.row().rowNumber()).distinct().toList();
    int first = all.get(0);
    List<Line> around = Items.filter(lines, Line::isLone);
    List<Line> above = Items.filter(around, line -> line.number() < first);
    List<String> titles = List.copyOf(Lists.transform(above, LabelledValues::asText));
    List<Integer> rows = all.subList(1, all.size());
    String caption = LabelledValues.caption(above);
    TableHead head = new TableHead(0, rows, columns, caption, titles, 0, fields, Map::of);
    listener.table(head);
    listener.record(head, record.build(first), List.of());
    values.addAll(fields);
    around.forEach(line -> line.skip(SkipKind.NOTE, "it is no label with a value, in a form"));
    above.forEach(line -> line.skip(SkipKind.TITLE, line.reason));
    around.forEach(this::skip);
    tables.add(TableLayout.of(head, new Block(rows, first, first, 1, List.of())));
    return finish(List.of());
  }

  SheetLayout finish(List<Part> last) {
    deliver(last);
    return new SheetLayout(List.copyOf(tables), List.copyOf(values), null, doubt);
  }

  private void skip(Line line) {
    SkipKind kind = line.skip;
    if (kind != null) {
      listener.skipped(line.row, kind, line.reason);
      boolean around = kind == SkipKind.TITLE || kind == SkipKind.NOTE || line.size() == 2;
      if (around && values.size() < MAX_LABELLED_VALUES) {
        values.addAll(LabelledValues.in(line));
      }
    }
  }

  /** The delivery of one table. */
  final class TableEmitter {
    private final OpenTable table;
    private final TableHead head;
    private final BitSet columns = new BitSet();
    private final BitSet edges = new BitSet();
    private final Map<Integer, List<Integer>> checkedAcross;
    private final OpenSections sections = new OpenSections();
    private final List<Block> blocks = new ArrayList<>();
    private final List<Integer> headerRows;
    private final List<Integer> totalRows = new ArrayList<>();
    private final List<Integer> repeatedRows = new ArrayList<>();
    private boolean captioned;
    private boolean labelled;
    private boolean divided;
    private IntSummaryStatistics records = new IntSummaryStatistics();

    private TableEmitter(OpenTable table, TableHead head) {
      this.table = table;
      this.head = head;
      head.columns().forEach(column -> columns.set(column.number()));
      headerRows = new ArrayList<>(head.headerRows());
      checkedAcross = context.hints().levels() > 0 ? head.columnSums().get() : Map.of();
    }

    private void deliver(Line line) {
      context.late().applyTo(line);
      List<String> path = sections.after(line);
      SkipKind kind = line.skip;
      if (line.isRecord() || kind == SkipKind.TOTAL) {
        passHeader();
      }
      if (line.isRecord()) {
        record(line, path);
      } else if (kind == SkipKind.TOTAL) {
        totalRows.add(line.number());
        edges.set(Math.min(line.column(0), head.firstColumn()));
      } else if (kind == SkipKind.REPEATED_HEADER) {
        repeatedRows.add(line.number());
      } else if (kind != SkipKind.NOTE && repeatedRows.isEmpty()) {
        boolean apart = line.gap > 0 || !divided;
        captioned |= records.getCount() > 0 && apart && !line.opensWith(Phrase.CONTINUED);
        labelled = kind == SkipKind.SECTION;
      }
      skip(line);
    }

    /** The header again is only a page break, unless it has a caption that is no mere section. */
    private void passHeader() {
      if (captioned && !repeatedRows.isEmpty()) {
        endBlock();
        headerRows.addAll(repeatedRows);
      }
      divided = repeatedRows.isEmpty() && (divided || labelled);
      captioned = labelled = false;
      repeatedRows.clear();
    }

    private void endBlock() {
      blocks.add(Block.of(List.copyOf(headerRows), records, List.copyOf(totalRows)));
      headerRows.clear();
      totalRows.clear();
      records = new IntSummaryStatistics();
    }

    private void record(Line line, List<String> path) {
      Row row = line.filled;
      records.accept(line.number());
      boolean known = path.size() <= head.sectionLevels();
      boolean inside = columns.nextClearBit(row.column(0)) > row.column(row.size() - 1);
      for (int cell = 0; cell < row.size() && known && !inside; cell++) {
        known = columns.get(row.column(cell));
      }
      if (!known && row.fault() == null) {
        context.late().learnShape(table.firstRow, line, path.size());
      }
      if (!checkedAcross.isEmpty()) {
        checkedAcross.forEach((at, terms) -> table.totals.checker.checkAcross(line, at, terms));
      }
      if (!context.late().isFresh()) {
        listener.record(head, row, path);
      }
    }

    private TableLayout layout() {
      endBlock();
      TotalChecker checker = table.totals.checker;
      edges.or(columns);
      table.header.cells().forEach(it -> edges.set(it.firstColumn(), it.lastColumn() + 1));
      return new TableLayout(
          head,
          edges.nextSetBit(0),
          edges.length() - 1,
          List.copyOf(blocks),
          checker.tree(),
          checker.results(),
          table.fill.numbers(),
          table.totals.cautions());
    }
  }
}
