package io.sheetberg.conform.sheet;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A sheet that is parsed on a core of its own, by a {@link Relay}, whenever the process has one
 * free.
 */
record RelayedSheet(Sheet sheet, BooleanSupplier mayRelay) implements Sheet {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** How many sheets the process is reading. */
  private static final AtomicInteger READINGS = new AtomicInteger();

  @Override
  public String name() {
    return sheet.name();
  }

  @Override
  public Kind kind() {
    return sheet.kind();
  }

  @Override
  public boolean isHidden() {
    return sheet.isHidden();
  }

  @Override
  public boolean hasSemicolons() {
    return sheet.hasSemicolons();
  }

  @Override
  public List<CellRange> read(Consumer<Row> rows) {
    return relay(sheet::read, rows);
  }

  @Override
  public boolean tryRead(Consumer<Row> rows) {
    return relay(sheet::tryRead, rows);
  }

  @Override
  public void comments(Consumer<Comment> comments) {
    sheet.comments(comments);
  }

  static boolean hasIdleCore() {
    return READINGS.get() < CORES;
  }

  private <T> T relay(Function<Consumer<Row>, T> reading, Consumer<Row> rows) {
    READINGS.incrementAndGet();
    try (Relay<Row> relay = new Relay<>(rows, mayRelay)) {
      T result = reading.apply(row -> relay.add(row, row.size(), row.characters()));
      relay.finish();
      return result;
    } finally {
      READINGS.decrementAndGet();
    }
  }
}
