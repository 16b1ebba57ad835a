package io.sheetberg.layout.scan;

import io.sheetberg.layout.LabelledValue;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.layout.features.CellReader;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.grammar.LabelledValues;
import io.sheetberg.layout.scan.TableFinder.Part;
import io.sheetberg.layout.sums.LateFindings;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables on one sheet. A small sheet is held whole and analysed once. A large one streams
 * through a window, and is read again only if a merge or a late row proves the first reading wrong.
 * Not for several threads at once.
 */
public final class SheetScan {
  private static final int WINDOW_CELLS = 100_000;

  private final Sheet sheet;
  private final int windowCells;
  private ScanContext context;

  /** The sheet's first rows, or all of them. */
  private final List<Row> opening = new ArrayList<>();

  private boolean large;
  private @Nullable Analysis whole;

  private record Analysis(List<Line> lines, List<Part> parts, List<LabelledValue> form) {}

  /** {@code windowCells} is how many cells are held at once. */
  public SheetScan(Sheet sheet, LayoutHints hints, int windowCells) {
    this.sheet = sheet;
    this.windowCells = windowCells;
    context = new ScanContext(hints, Merges.NONE, new LateFindings());
  }

  public static SheetScan of(Sheet sheet, LayoutHints hints) {
    return new SheetScan(sheet, hints, WINDOW_CELLS);
  }

  /** Hands over every row by its role. May be called again, and then restarts no more. */
  public SheetLayout run(LayoutListener listener) {
    return switch (sheet.kind()) {
      case CHART -> SheetLayout.passedOver("a chart");
      case RECORDS -> NamedFields.run(sheet, listener);
      case GRID -> runGrid(listener);
    };
  }

  /**
   * The tables' heads. Of a large sheet, only the first rows are read and its merges are not yet
   * known, so {@link #run} may find more.
   */
  public List<TableHead> heads() {
    List<TableHead> heads = new ArrayList<>();
    if (sheet.kind() == Sheet.Kind.GRID) {
      readOpening();
      deliver(whole != null ? whole : analyseOpening(), heads::add);
    } else {
      LayoutListener first =
          head -> {
            heads.add(head);
            throw new Enough();
          };
      readUntil(() -> run(first));
    }
    return heads;
  }

  /** One of the sheet's first rows, as it came; null if it is empty. */
  public @Nullable Row row(int rowNumber) {
    readOpening();
    return opening.stream().filter(row -> row.rowNumber() == rowNumber).findFirst().orElse(null);
  }

  private SheetLayout runGrid(LayoutListener listener) {
    while (whole == null) {
      context.late().startReading();
      Source source = new Source(listener);
      List<CellRange> ranges = sheet.read(source);
      if (source.window == null) {
        hold(ranges);
        break;
      }
      SheetLayout layout = source.window.finish();
      if (!learn(ranges, layout) && !context.late().isFresh()) {
        return layout;
      }
      listener.restart();
    }
    return deliver(Objects.requireNonNull(whole), listener);
  }

  private void readOpening() {
    if (whole == null && !large && sheet.kind() == Sheet.Kind.GRID) {
      readUntil(() -> hold(sheet.read(new Source(null))));
    }
  }

  private static void readUntil(Runnable reading) {
    try {
      reading.run();
    } catch (Enough expected) {
      // The rest of the sheet is not needed.
    }
  }

  private void hold(List<CellRange> ranges) {
    context = new ScanContext(context.hints(), new Merges(ranges), context.late());
    whole = analyseOpening();
  }

  private Analysis analyseOpening() {
    LayoutHints hints = context.hints();
    List<Line> lines = new ArrayList<>();
    opening.forEach(new CellReader(opening, hints.localMark()).toLines(lines::add));
    TableFinder finder =
        new TableFinder(new ScanContext(hints, context.merges(), new LateFindings()));
    finder.finish(lines);
    List<Part> parts = TextSheets.demote(finder.takeParts(), null);
    boolean mayBeForm =
        hints.headerRows().isEmpty()
            && !isExpected(parts)
            && !TextSheets.isNamedAsText(sheet.name(), lines);
    return new Analysis(lines, parts, mayBeForm ? LabelledValues.ofForm(lines) : List.of());
  }

  private SheetLayout deliver(Analysis analysis, LayoutListener listener) {
    LayoutEmitter emitter =
        new LayoutEmitter(
            listener, new ScanContext(context.hints(), context.merges(), new LateFindings()));
    if (!analysis.form().isEmpty()) {
      emitter.deliverForm(analysis.lines(), analysis.form());
      return emitter.layout();
    }
    boolean claimed =
        (!context.hints().headerRows().isEmpty() && !opening.isEmpty())
            || isExpected(analysis.parts());
    String reason = claimed || large ? null : TextSheets.passOver(sheet.name(), analysis.parts());
    if (reason != null) {
      return SheetLayout.passedOver(reason);
    }
    emitter.deliver(analysis.parts());
    return emitter.layout();
  }

  /** Whether the contract expects all the headers of some table. */
  private boolean isExpected(List<Part> parts) {
    Predicate<String> expected = context.hints().expectedHeader();
    return TextSheets.tables(parts).stream()
        .map(table -> table.top.header())
        .filter(header -> !header.lines().isEmpty())
        .anyMatch(it -> Items.all(it.columns(), at -> it.levels(at).stream().anyMatch(expected)));
  }

  /** Takes in the merges that the reading ended with; true if they would have changed it. */
  private boolean learn(List<CellRange> ranges, SheetLayout layout) {
    if (context.merges() != Merges.NONE || ranges.isEmpty()) {
      return false;
    }
    context = new ScanContext(context.hints(), new Merges(ranges), context.late());
    return layout.tables().stream().anyMatch(table -> changes(ranges, table));
  }

  /** A merged title, total or note changes nothing. */
  private static boolean changes(List<CellRange> ranges, TableLayout table) {
    int top = table.head().headerRows().stream().findFirst().orElse(table.firstDataRow());

    Set<Integer> totals = Set.copyOf(table.totalRows());
    Predicate<CellRange> matters =
        it ->
            it.lastRow() == top - 1
                ? it.firstColumn() > table.head().firstColumn()
                : it.lastRow() >= top;
    return ranges.stream()
        .filter(it -> it.firstRow() < it.lastRow() || !totals.contains(it.firstRow()))
        .anyMatch(matters.and(it -> it.firstRow() <= table.lastDataRow()));
  }

  /** Holds the first rows, and starts streaming if the sheet proves large. */
  private final class Source implements Consumer<Row> {
    private final @Nullable LayoutListener listener;
    private @Nullable LineWindow window;
    private @Nullable Consumer<Row> stream;
    private long cells;

    Source(@Nullable LayoutListener listener) {
      this.listener = listener;
      opening.clear();
    }

    @Override
    public void accept(Row row) {
      if (stream != null) {
        stream.accept(row);
        return;
      }
      opening.add(row);
      cells += row.size();
      if (cells > windowCells && opening.size() > 4 * TableFinder.MARGIN) {
        large = true;
        if (listener == null) {
          throw new Enough();
        }
        window = new LineWindow(context, listener, windowCells);
        stream = new CellReader(opening, context.hints().localMark()).toLines(window::add);
        opening.forEach(stream);
      }
    }
  }

  /** Ends a reading early. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
