package io.sheetberg.load;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.sheetberg.conform.context.MasterValues;
import io.sheetberg.contract.FeedRules.Reference;
import io.sheetberg.lake.rows.ColumnTexts;
import io.sheetberg.lake.rows.TableCache;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/** Reads the columns that {@code references} name, once for each state of their tables. */
public final class MasterColumns {
  private static final Cache<State, MasterValues> RECENT =
      CacheBuilder.newBuilder().softValues().expireAfterAccess(Duration.ofMinutes(10)).build();

  private record State(UUID table, long snapshot, String column) {}

  private MasterColumns() {}

  /** A table that does not exist yet has no values. */
  public static MasterValues of(TableCache tables, Reference reference) {
    Table table = tables.table(reference.masterTable()).orElse(null);
    if (table == null || table.currentSnapshot() == null) {
      return new MasterValues(LongStream.empty());
    }
    State state =
        new State(table.uuid(), table.currentSnapshot().snapshotId(), reference.masterColumn());
    return RECENT.asMap().computeIfAbsent(state, unused -> read(table, state.column()));
  }

  private static MasterValues read(Table table, String column) {
    LongStream.Builder hashes = LongStream.builder();
    ColumnTexts.read(
        table,
        Expressions.alwaysTrue(),
        List.of(column),
        row -> {
          String value = row.get(0);
          if (value != null) {
            hashes.add(MasterValues.hash(value));
          }
        });
    return new MasterValues(hashes.build());
  }
}
