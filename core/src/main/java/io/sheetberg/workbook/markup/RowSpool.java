package io.sheetberg.workbook.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.FileBackedOutputStream;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Rows put aside, in memory at first and then in a temporary file. One thread adds them. */
final class RowSpool implements Closeable {
  /** Some of the rows, which any thread may read once all are added. */
  interface RowRun {
    void replay(Consumer<Row> rows) throws IOException;
  }

  private static final int MEMORY_BYTES = 4 << 20;
  private static final int ROW_BYTES = 3 * Integer.BYTES;
  private static final int CELL_BYTES = Character.BYTES + 2 + 2 * Integer.BYTES + Double.BYTES;
  private static final CellType[] TYPES = CellType.values();
  private static final Formula[] FORMULAS = Formula.values();

  private final FileBackedOutputStream store = new FileBackedOutputStream(MEMORY_BYTES);
  private final OutputStream out = new BufferedOutputStream(store, 64 << 10);
  private final List<CellStyle> styles = new ArrayList<>();
  private final Map<CellStyle, Integer> styleIndexes = new HashMap<>();
  private ByteBuffer buffer = ByteBuffer.allocate(1024);
  private long size;
  private long runStart;

  /** Adds a row, to be replayed {@code count} times under rising numbers. */
  void add(Row row, int count) {
    buffer.clear().position(Integer.BYTES).putInt(row.rowNumber()).putInt(count);
    CellStyle style = null;
    int styleIndex = 0;
    for (int cell = 0; cell < row.size(); cell++) {
      if (!row.style(cell).equals(style)) {
        style = row.style(cell);
        styleIndex = styleIndexes.computeIfAbsent(style, this::newStyle);
      }
      addCell(row, cell, styleIndex);
    }
    buffer.putInt(0, buffer.position() - ROW_BYTES);
    size += buffer.position();
    Limits.INFLATED_BYTES.check(size);
    try {
      out.write(buffer.array(), 0, buffer.position());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rows added since the last cut. */
  RowRun cut() {
    long start = runStart;
    long length = size - start;
    runStart = size;
    return rows -> replay(start, length, rows);
  }

  @Override
  public void close() throws IOException {
    store.reset();
  }

  private int newStyle(CellStyle style) {
    styles.add(style);
    return styles.size() - 1;
  }

  private void addCell(Row row, int cell, int styleIndex) {
    String text = row.exactNumber(cell);
    byte[] bytes = text == null ? null : text.getBytes(UTF_8);
    int needed = CELL_BYTES + (bytes == null ? 0 : bytes.length);
    if (buffer.remaining() < needed) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + needed).put(buffer.flip());
    }
    buffer.putChar((char) row.column(cell));
    buffer.put((byte) row.type(cell).ordinal()).put((byte) row.formula(cell).ordinal());
    buffer.putInt(styleIndex).putDouble(row.number(cell)).putInt(bytes == null ? -1 : bytes.length);
    if (bytes != null) {
      buffer.put(bytes);
    }
  }

  private void replay(long start, long length, Consumer<Row> rows) throws IOException {
    out.flush();
    RowBuilder builder = new RowBuilder();
    try (DataInputStream in =
        new DataInputStream(store.asByteSource().slice(start, length).openBufferedStream())) {
      ByteBuffer header = ByteBuffer.allocate(ROW_BYTES);
      for (long left = length; left > 0; left -= ROW_BYTES + header.getInt(0)) {
        in.readFully(header.array());
        ByteBuffer cells = ByteBuffer.allocate(header.getInt(0));
        in.readFully(cells.array());
        for (int copy = 0; copy < header.getInt(2 * Integer.BYTES); copy++) {
          readCells(cells.rewind(), builder);
          rows.accept(builder.build(header.getInt(Integer.BYTES) + copy));
        }
      }
    }
  }

  private void readCells(ByteBuffer cells, RowBuilder builder) {
    while (cells.hasRemaining()) {
      int column = cells.getChar();
      CellType type = TYPES[cells.get()];
      Formula formula = FORMULAS[cells.get()];
      CellStyle style = styles.get(cells.getInt());
      double number = cells.getDouble();
      int length = cells.getInt();
      String text =
          length < 0
              ? null
              : new String(cells.array(), cells.arrayOffset() + cells.position(), length, UTF_8);
      cells.position(cells.position() + Math.max(0, length));
      builder.add(column, type, number, text, style, formula);
    }
  }
}
