package io.sheetberg.layout;

import java.util.ArrayList;
import java.util.List;

/** One pass over a sheet too large to hold, through a bounded window. */
final class Reading {
  private static final int BATCH_LINES = 1024;

  private final TableFinder finder;
  private final Courier courier;
  private final int windowCells;
  private List<Line> lines = new ArrayList<>();
  private long cells;
  private int batch;

  Reading(Setting setting, LayoutListener listener, int windowCells) {
    finder = new TableFinder(setting);
    courier = new Courier(listener, setting.lessons());
    this.windowCells = windowCells;
  }

  void add(Line line) {
    lines.add(line);
    cells += line.size();
    while (isFull()) {
      advance();
    }
  }

  /** A new table is judged on a whole window. One under way needs only a short batch. */
  private boolean isFull() {
    return lines.size() > 4 * TableFinder.MARGIN
        && (cells >= windowCells || (finder.open() != null && lines.size() >= batch));
  }

  private void advance() {
    // A total is sought over the rows of half a window below it.
    long reach = Math.max(2 * TableFinder.MARGIN, windowCells / 2 * (long) lines.size() / cells);
    int horizon = (int) Math.max(0, lines.get(lines.size() - 1).number() - reach);
    lines = new ArrayList<>(finder.advance(lines, horizon));
    cells = lines.stream().mapToLong(Line::size).sum();
    Table open = finder.open();
    courier.deliver(Prose.demote(finder.takeParts(), open));
    if (open != null) {
      courier.deliverOpen(open);
      batch = BATCH_LINES + open.lines().size() + open.terms();
    }
  }

  SheetLayout finish() {
    finder.finish(lines);
    courier.deliver(Prose.demote(finder.takeParts(), null));
    return courier.layout();
  }
}
