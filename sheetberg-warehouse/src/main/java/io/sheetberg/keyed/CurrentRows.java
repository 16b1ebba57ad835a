package io.sheetberg.keyed;

import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;

/** Picks the table's rows: each key's newest record, or under overwrite the newest file's. */
final class CurrentRows implements KeySorter.Listener {
  private static final int NONE = -1;

  private final KeyDefinition definition;
  private final Editions editions;
  private final Consumer<RowData> table;
  private int newest = NONE;

  CurrentRows(KeyDefinition definition, Editions editions, Consumer<RowData> table) {
    this.definition = definition;
    this.editions = editions;
    this.table = table;
  }

  @Override
  public void accept(RankedRow row) {
    if (row.origin() == RankedRow.Origin.HISTORY) {
      return;
    }
    newest = Math.max(newest, row.rank());
    // A file that was loaded before the table had a key may have one twice. Neither row is lost.
    if (definition.isOverwrite() ? editions.isOfNewestFile(row.rank()) : row.rank() == newest) {
      table.accept(row.row());
    }
  }

  @Override
  public void endKey() {
    newest = NONE;
  }
}
