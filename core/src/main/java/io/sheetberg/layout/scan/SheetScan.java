package io.sheetberg.layout.scan;

import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.layout.TableLayout.Block;
import io.sheetberg.layout.features.CellReader;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.grammar.LabelledValues;
import io.sheetberg.layout.scan.TableFinder.Context;
import io.sheetberg.layout.scan.TableFinder.Part;
import io.sheetberg.layout.sums.LateFindings;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables on one sheet. A small sheet is held whole and analysed once. A large one streams
 * through a window, and is read again only if a merge or a late row proves the first reading wrong.
 * Not for several threads at once.
 */
public final class SheetScan {
  private static final int WINDOW_CELLS = 100_000;
  private static final int BATCH_LINES = 256;
  private static final int LEAST_LINES = 4 * TableFinder.MARGIN;

  /** Asks for a small sheet to be held, and for a large one's first rows alone. */
  private static final LayoutListener OPENING_ONLY = head -> {};

  private final Sheet sheet;
  private final LayoutHints hints;
  private final int windowCells;
  private final LateFindings late = new LateFindings();
  private List<CellRange> merges = List.of();

  /** The sheet's first rows, or all of them. */
  private final List<Row> opening = new ArrayList<>();

  private boolean large;

  /** Hands over a sheet that is held whole. */
  private @Nullable Function<LayoutListener, SheetLayout> whole;

  /** {@code windowCells} is how many cells are held at once. */
  public SheetScan(Sheet sheet, LayoutHints hints, int windowCells) {
    this.sheet = sheet;
    this.hints = hints;
    this.windowCells = windowCells;
  }

  public static SheetScan of(Sheet sheet, LayoutHints hints) {
    return new SheetScan(sheet, hints, WINDOW_CELLS);
  }

  /** Hands over every row by its role. May be called again, and then restarts no more. */
  public SheetLayout run(LayoutListener listener) {
    return switch (sheet.kind()) {
      case CHART -> SheetLayout.passedOver("a chart");
      case RECORDS -> NamedFields.run(sheet, listener);
      case GRID -> whole != null ? whole.apply(listener) : read(listener);
    };
  }

  /** The tables' heads. Of a large sheet only the first rows are read, so it may have more. */
  public List<TableHead> heads() {
    List<TableHead> heads = new ArrayList<>();
    if (sheet.kind() == Sheet.Kind.GRID) {
      readOpening();
      SheetLayout layout = (whole != null ? whole : analyse()).apply(head -> {});
      return layout.tables().stream().map(TableLayout::head).toList();
    }
    readUntilEnough(
        head -> {
          heads.add(head);
          throw new Enough();
        });
    return heads;
  }

  /** One of the sheet's first rows, as it came; null if it is empty. */
  public @Nullable Row row(int rowNumber) {
    readOpening();
    return opening.stream().filter(row -> row.rowNumber() == rowNumber).findFirst().orElse(null);
  }

  private void readOpening() {
    if (whole == null && !large && sheet.kind() == Sheet.Kind.GRID) {
      readUntilEnough(OPENING_ONLY);
    }
  }

  private void readUntilEnough(LayoutListener listener) {
    try {
      run(listener);
    } catch (Enough expected) {
      // The rest of the sheet is not needed.
    }
  }

  private SheetLayout read(LayoutListener listener) {
    late.startReading();
    opening.clear();
    Window window = new Window(listener);
    boolean unknown = merges.isEmpty();
    merges = sheet.read(window);
    if (window.stream == null) {
      whole = analyse();
      return whole.apply(listener);
    }
    SheetLayout layout = window.finish();
    if (late.isFresh() || (unknown && Items.any(layout.tables(), this::isChangedByMerges))) {
      listener.restart();
      return read(listener);
    }
    return layout;
  }

  private Function<LayoutListener, SheetLayout> analyse() {
    List<Line> lines = new ArrayList<>();
    opening.forEach(new CellReader(opening, merges, hints).toLines(lines::add));
    Context context = new Context(hints, new LateFindings());
    List<Part> parts = new TableFinder(context).finish(lines);
    boolean forced = !hints.headerRows().isEmpty() && !lines.isEmpty();
    boolean claimed = forced || Items.any(TextSheets.tables(parts), it -> isExpected(it.header));
    boolean text = TextSheets.isNamedAsText(sheet.name(), lines);
    List<LabelledValue> form = claimed || text ? List.of() : LabelledValues.ofForm(lines);
    String reason = claimed || large ? null : TextSheets.passOver(sheet.name(), parts);
    if (!form.isEmpty()) {
      return listener -> new LayoutEmitter(listener, context).deliverForm(lines, form);
    }
    SheetLayout none = reason == null ? null : SheetLayout.passedOver(reason);
    return listener -> none != null ? none : new LayoutEmitter(listener, context).finish(parts);
  }

  /** Whether the contract expects all of a table's headers. */
  private boolean isExpected(StackedHeader header) {
    Predicate<Integer> expected = at -> Items.any(header.levels(at), hints.expectedHeader());
    return !header.lines.isEmpty() && Items.all(header.columns, expected);
  }

  /** Whether merges would have changed a table. A merged title, total or note changes nothing. */
  private boolean isChangedByMerges(TableLayout table) {
    int top = Items.get(table.head().headerRows(), 0, table.blocks().get(0).firstDataRow());
    int bottom = table.blocks().stream().mapToInt(Block::lastDataRow).max().orElseThrow();
    Set<Integer> totals = new HashSet<>();
    table.blocks().forEach(block -> totals.addAll(block.totalRows()));
    return merges.stream()
        .filter(it -> it.firstRow() < it.lastRow() || !totals.contains(it.firstRow()))
        .filter(it -> it.lastRow() >= top - 1 && it.firstRow() <= bottom)
        .anyMatch(it -> it.lastRow() >= top || it.firstColumn() > table.head().firstColumn());
  }

  /** Holds the first rows, and passes a sheet that proves large through a bounded window. */
  private final class Window implements Consumer<Row> {
    private final LayoutListener listener;
    private final Context context = new Context(hints, late);
    private final TableFinder finder = new TableFinder(context);
    private final LayoutEmitter emitter;
    private List<Line> lines = new ArrayList<>();
    private @Nullable Consumer<Row> stream;
    private long cells;
    private int batch = Integer.MAX_VALUE;

    Window(LayoutListener listener) {
      this.listener = listener;
      emitter = new LayoutEmitter(listener, context);
    }

    @Override
    public void accept(Row row) {
      if (stream != null) {
        stream.accept(row);
        return;
      }
      opening.add(row);
      cells += row.size();
      if (cells > windowCells && opening.size() > LEAST_LINES) {
        large = true;
        if (listener.equals(OPENING_ONLY)) {
          throw new Enough();
        }
        cells = 0;
        stream = new CellReader(opening, merges, hints).toLines(this::add);
        opening.forEach(stream);
      }
    }

    /** A new table is judged on a whole window. One under way needs only a short batch. */
    private void add(Line line) {
      if (finder.open != null) {
        finder.open.totals.screen(line);
      }
      lines.add(line);
      cells += line.size();
      while (lines.size() > LEAST_LINES && (cells >= windowCells || lines.size() >= batch)) {
        // A total is sought over the rows of half a window below it.
        long reach = Math.max(LEAST_LINES / 2, windowCells / 2 * (long) lines.size() / cells);
        lines = new ArrayList<>(finder.advance(lines, (int) Math.max(0, line.number() - reach)));
        cells = lines.stream().mapToLong(Line::size).sum();
        emitter.deliver(finder.takeParts());
        OpenTable open = finder.open;
        batch = Integer.MAX_VALUE;
        if (open != null) {
          emitter.deliverSettled(open);
          open.dropSettled();
          batch = BATCH_LINES + open.lines.size() + open.totals.terms();
        }
      }
    }

    SheetLayout finish() {
      return emitter.finish(finder.finish(lines));
    }
  }

  /** Ends a reading early. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
