package io.sheetberg.layout.scan;

import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.features.Line;
import java.util.ArrayList;
import java.util.List;

/** One pass over a sheet too large to hold, through a bounded window. */
final class LineWindow {
  private static final int BATCH_LINES = 1024;

  private final TableFinder finder;
  private final LayoutEmitter emitter;
  private final int windowCells;
  private List<Line> lines = new ArrayList<>();
  private long cells;
  private int batch;

  LineWindow(ScanContext context, LayoutListener listener, int windowCells) {
    finder = new TableFinder(context);
    emitter = new LayoutEmitter(listener, context);
    this.windowCells = windowCells;
  }

  void add(Line line) {
    lines.add(line);
    cells += line.size();
    // A new table is judged on a whole window. One under way needs only a short batch.
    while (lines.size() > 4 * TableFinder.MARGIN
        && (cells >= windowCells || (finder.open() != null && lines.size() >= batch))) {
      advance();
    }
  }

  private void advance() {
    // A total is sought over the rows of half a window below it.
    long reach = Math.max(2 * TableFinder.MARGIN, windowCells / 2 * (long) lines.size() / cells);
    int horizon = (int) Math.max(0, lines.get(lines.size() - 1).number() - reach);
    lines = new ArrayList<>(finder.advance(lines, horizon));
    cells = lines.stream().mapToLong(Line::size).sum();
    OpenTable open = finder.open();
    emitter.deliver(TextSheets.demote(finder.takeParts(), open));
    if (open != null) {
      emitter.deliverSettled(open);
      open.dropSettled();
      batch = BATCH_LINES + open.lines.size() + open.totals.terms();
    }
  }

  SheetLayout finish() {
    finder.finish(lines);
    emitter.deliver(TextSheets.demote(finder.takeParts(), null));
    return emitter.layout();
  }
}
