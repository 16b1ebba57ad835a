package io.sheetberg.conform.sheet;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** A sheet that is read on two cores, by a {@link RowRelay}, whenever the process has them free. */
record RelayedSheet(Sheet sheet) implements Sheet {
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

  private static <T> T relay(Function<Consumer<Row>, T> reading, Consumer<Row> rows) {
    READINGS.incrementAndGet();
    try {
      return RowRelay.run(reading, rows, () -> READINGS.get() < CORES);
    } finally {
      READINGS.decrementAndGet();
    }
  }
}
