package io.sheetberg.layout;

import io.sheetberg.layout.TableFinder.Part;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables on one sheet. A small sheet is held whole and analysed once. A large one streams
 * through a window, and is read again only if a merge or a late row proves the first reading wrong.
 * Not for several threads at once.
 */
public final class SheetScan {
  private static final int WINDOW_CELLS = 100_000;

  private final Sheet sheet;
  private final LayoutHints hints;
  private final int windowCells;
  private final Lessons lessons = new Lessons();

  /** The sheet's first rows, or all of them. */
  private final List<Row> opening = new ArrayList<>();

  private Merges merges = Merges.NONE;
  private boolean large;
  private @Nullable List<Part> whole;

  SheetScan(Sheet sheet, LayoutHints hints, int windowCells) {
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
      case CHART -> new SheetLayout(List.of(), "a chart", null);
      case RECORDS -> NamedFields.run(sheet, listener);
      case GRID -> runGrid(listener);
    };
  }

  /**
   * The tables' heads. Of a large sheet, only the first rows are read and its merges are not yet
   * known, so {@link #run} may find more.
   */
  public List<TableHead> heads() {
    Heads heads = new Heads();
    if (sheet.kind() == Sheet.Kind.GRID) {
      readOpening();
      deliver(whole != null ? whole : analyseOpening(), heads);
    } else if (sheet.kind() == Sheet.Kind.RECORDS) {
      readUntil(
          () ->
              NamedFields.run(
                  sheet,
                  new Heads() {
                    @Override
                    public void table(TableHead table) {
                      heads.table(table);
                      throw new Enough();
                    }
                  }));
    }
    return heads.found;
  }

  /** One of the sheet's first rows, as it came; null if it is empty. */
  public @Nullable Row row(int rowNumber) {
    if (sheet.kind() != Sheet.Kind.GRID) {
      return null;
    }
    readOpening();
    return opening.stream().filter(row -> row.rowNumber() == rowNumber).findFirst().orElse(null);
  }

  private SheetLayout runGrid(LayoutListener listener) {
    while (whole == null) {
      lessons.startReading();
      Source source = new Source(listener);
      List<CellRange> ranges = sheet.read(source);
      if (source.reading == null) {
        hold(ranges);
        break;
      }
      SheetLayout layout = source.reading.finish();
      if (!learn(ranges, layout) && !lessons.isFresh()) {
        return layout;
      }
      listener.restart();
    }
    return deliver(Objects.requireNonNull(whole), listener);
  }

  private void readOpening() {
    if (whole == null && !large) {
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
    merges = new Merges(ranges);
    whole = analyseOpening();
  }

  private List<Part> analyseOpening() {
    List<Line> lines = new ArrayList<>();
    opening.forEach(new Lines(new Cells(opening, hints.localMark()), lines::add));
    TableFinder finder = new TableFinder(new Setting(hints, merges, new Lessons()));
    finder.finish(lines);
    return Prose.demote(finder.takeParts(), null);
  }

  private SheetLayout deliver(List<Part> parts, LayoutListener listener) {
    boolean claimed =
        (!hints.headerRows().isEmpty() && !opening.isEmpty())
            || parts.stream().anyMatch(this::isExpected);
    String reason = claimed || large ? null : Prose.passOver(sheet.name(), parts);
    if (reason != null) {
      return new SheetLayout(List.of(), reason, null);
    }
    Courier courier = new Courier(listener, new Lessons());
    courier.deliver(parts);
    return courier.layout();
  }

  private boolean isExpected(Part part) {
    Table table = part.table();
    return table != null
        && table.header().columns().stream()
            .allMatch(
                column -> table.header().levels(column).stream().anyMatch(hints.expectedHeader()))
        && !table.header().lines().isEmpty();
  }

  /** Takes in the merges that the reading ended with; true if they would have changed it. */
  private boolean learn(List<CellRange> ranges, SheetLayout layout) {
    if (merges != Merges.NONE || ranges.isEmpty()) {
      return false;
    }
    merges = new Merges(ranges);
    return ranges.stream()
        .anyMatch(range -> layout.tables().stream().anyMatch(table -> matters(range, table)));
  }

  /** A merged title, total or note changes nothing. */
  private static boolean matters(CellRange range, TableLayout table) {
    List<Integer> header = table.head().headerRows();
    int top = header.isEmpty() ? table.firstDataRow() : header.get(0);
    boolean overHeader =
        range.lastRow() == top - 1 && range.firstColumn() > table.head().firstColumn();
    boolean total =
        range.firstRow() == range.lastRow()
            && Collections.binarySearch(table.totalRows(), range.firstRow()) >= 0;
    return overHeader
        || (range.lastRow() >= top && range.firstRow() <= table.lastDataRow() && !total);
  }

  /** Holds the first rows, and starts streaming if the sheet proves large. */
  private final class Source implements Consumer<Row> {
    private final @Nullable LayoutListener listener;
    private @Nullable Reading reading;
    private @Nullable Lines lines;
    private long cells;

    Source(@Nullable LayoutListener listener) {
      this.listener = listener;
      opening.clear();
    }

    @Override
    public void accept(Row row) {
      if (lines != null) {
        lines.accept(row);
        return;
      }
      opening.add(row);
      cells += row.size();
      if (cells > windowCells && opening.size() > 4 * TableFinder.MARGIN) {
        large = true;
        if (listener == null) {
          throw new Enough();
        }
        reading = new Reading(new Setting(hints, merges, lessons), listener, windowCells);
        lines = new Lines(new Cells(opening, hints.localMark()), reading::add);
        opening.forEach(lines);
      }
    }
  }

  /** Collects the heads alone. */
  private static class Heads implements LayoutListener {
    final List<TableHead> found = new ArrayList<>();

    @Override
    public void restart() {
      found.clear();
    }

    @Override
    public void table(TableHead table) {
      found.add(table);
    }

    @Override
    public void record(TableHead table, Row row, @Nullable String section) {}

    @Override
    public void skipped(Row row, SkipKind kind, String reason) {}
  }

  /** Ends a reading early. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
