package io.sheetberg.conform.cells;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first few of any number of cells, for a message. */
public final class CellList {
  private static final int KEPT = 10;

  private final List<String> first = new ArrayList<>(0);
  private long size;

  public void add(@Nullable String cell) {
    if (size++ < KEPT && cell != null) {
      first.add(cell);
    }
  }

  public boolean isEmpty() {
    return size == 0;
  }

  @Override
  public String toString() {
    return first.isEmpty() ? size + " records" : Messages.list(first, size);
  }
}
